// Run this file, and paste what it prints into the page.
package main

// Under names of their own, since the solution may import them too.
import (
	harnessFmt "fmt"
	harnessStrconv "strconv"
	harnessStrings "strings"
	harnessTime "time"
)

// IMPORTS

//line solution:1
// SOLUTION
//line harness:1

func harnessAttempt(test []string) string {
	done := make(chan string, 1)
	go func() {
		defer func() {
			if why := recover(); why != nil {
				done <- harnessFmt.Sprint("failed: ", why)
			}
		}()
		n, _ := harnessStrconv.Atoi(test[0])
		done <- harnessStrings.ReplaceAll(harnessFmt.Sprint(ENTRY(n, harnessStrings.Fields(test[1]))), " ", ",")
	}()
	select {
	case result := <-done:
		return result
	case <-harnessTime.After(3 * harnessTime.Second):
		return "failed: Out of time. It was not done after 3 seconds."
	}
}

func main() {
	report := ""
	for _, line := range harnessTests {
		test := harnessStrings.Split(line, "|")
		if (test[2] == "") == (report == "") {
			continue
		}
		result := harnessAttempt(test)
		isArray := harnessStrings.HasPrefix(result, "[")
		if report == "" && result != test[2] {
			report = "wrong on this log. Paste all of this into the page to see why.\nn = " + test[0] + "\nlogs = " + test[1] +
				"\nexpected " + test[2] + "\n"
			if isArray {
				result = "returned " + result + "\non other logs:"
			}
			report += result
		} else if report != "" && isArray {
			report += " " + result
		}
		if !isArray {
			break
		}
	}
	if report == "" {
		report = "right on all logs."
	}
	harnessFmt.Println("\nexclusive-time: your solution is " + report)
}

// Each is n|logs|answer, the smallest first. Those with no answer help the page to name a mistake.
var harnessTests = []string{
	// LOGS
}
