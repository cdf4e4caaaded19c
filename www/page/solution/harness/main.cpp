// Run this file, and paste what it prints into the page.
#define _GLIBCXX_ASSERTIONS 1
#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>
#ifdef SIGALRM
#include <unistd.h>
#endif
using namespace std;

#line 1 "solution"
// SOLUTION
#line 1 "harness"

namespace harness {
// Each is n|logs|answer, the smallest first. Those with no answer help the page to name a mistake.
const char* tests[] = {
    // LOGS
};
string report;
bool has_returned = false;

void finish(const string& failure) {
    string rest = has_returned || failure.empty() ? "" : "failed: " + failure;
    cout << flush;
    printf("\nexclusive-time: your solution is %s%s\n", report.c_str(), rest.c_str());
    fflush(stdout);
    _Exit(0);
}

string attempt(int n, const string& events) {
    vector<string> logs;
    istringstream words(events);
    for (string log; words >> log;) logs.push_back(log);
#ifdef SIGALRM
    signal(SIGALRM, [](int) { finish("Out of time. It was not done after 3 seconds."); });
    alarm(3);
#endif
    string text;
    try {
        for (auto time : ENTRY(n, logs)) text += (text.empty() ? "" : ",") + to_string(time);
    } catch (const exception& error) {
        finish(string("It threw an exception: ") + error.what());
    }
    return "[" + text + "]";
}
}  // namespace harness

int main() {
    for (int crash : {SIGSEGV, SIGABRT, SIGFPE, SIGILL})
        signal(crash, [](int) { harness::finish("It crashed. Does it use an empty stack, or an index out of range?"); });
    for (string line : harness::tests) {
        size_t first = line.find('|'), last = line.rfind('|');
        string n = line.substr(0, first), logs = line.substr(first + 1, last - first - 1), answer = line.substr(last + 1);
        if (answer.empty() != harness::has_returned) continue;
        if (harness::has_returned) {
            harness::report += " " + harness::attempt(stoi(n), logs);
            continue;
        }
        // It is written beforehand, in case the solution crashes.
        harness::report = "wrong on this log. Paste all of this into the page to see why.\nn = " + n + "\nlogs = " + logs +
                          "\nexpected " + answer + "\n";
        string result = harness::attempt(stoi(n), logs);
        harness::has_returned = result != answer;
        harness::report += "returned " + result + "\non other logs:";
    }
    if (!harness::has_returned) harness::report = "right on all logs.";
    harness::finish("");
}
