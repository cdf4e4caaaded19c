//! Reads a file or standard input.

use crate::Analysis;
use crate::analyzer::Analyzer;
use crate::model::wording::shorten;
use indicatif::{ProgressBar, ProgressStyle};
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

const CHUNK: usize = 64 << 10;
/// How much of a stream is kept for showing the lines of faults. A file is simply read again.
const KEPT: usize = 1 << 20;

pub struct Source {
    path: Option<PathBuf>,
    head: Vec<u8>,
    /// How long `head` may grow.
    kept: usize,
}

impl Source {
    /// A run of a comparison may have to be analyzed twice, so all of such a stream is kept.
    pub fn new(path: Option<PathBuf>, is_compared: bool) -> Self {
        let path = path.filter(|path| path.as_os_str() != "-");
        let is_file = path.as_ref().is_some_and(|path| path.is_file());
        Self {
            path,
            head: Vec::new(),
            kept: if is_file {
                0
            } else if is_compared {
                usize::MAX
            } else {
                KEPT
            },
        }
    }

    pub fn is_stdin(&self) -> bool {
        self.path.is_none()
    }

    pub fn name(&self) -> String {
        self.path.as_ref().map_or("<stdin>".into(), |path| shorten(&path.to_string_lossy(), 500))
    }

    pub fn analyze(&mut self, analyzer: Analyzer) -> io::Result<Analysis> {
        self.feed(analyzer)
            .map_err(|error| io::Error::new(error.kind(), format!("cannot read {}: {error}", self.name())))
    }

    /// The bytes from the start once more, as far as they can still be had.
    pub fn again(&self) -> io::Result<Box<dyn Read + '_>> {
        match self.path.as_ref().filter(|path| path.is_file()) {
            Some(path) => Ok(Box::new(File::open(path)?)),
            None => Ok(Box::new(&self.head[..])),
        }
    }

    fn feed(&mut self, mut analyzer: Analyzer) -> io::Result<Analysis> {
        let (raw, size): (Box<dyn Read>, _) = match &self.path {
            _ if !self.head.is_empty() => (Box::new(io::Cursor::new(std::mem::take(&mut self.head))), 0),
            Some(path) => (Box::new(File::open(path)?), path.metadata()?.len()),
            None => (Box::new(io::stdin().lock()), 0),
        };
        let progress = progress_bar(size);
        let mut bytes = progress.wrap_read(raw);
        let mut chunk = vec![0; CHUNK];
        let analysis = loop {
            match bytes.read(&mut chunk) {
                Ok(length) if length == 0 || analyzer.has_stopped() => break analyzer.finish(),
                Ok(length) => {
                    self.head.extend(&chunk[..length.min(self.kept - self.head.len())]);
                    analyzer.feed(&chunk[..length]);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        };
        progress.finish_and_clear();
        Ok(analysis)
    }
}

/// It draws on a terminal only, and only for an input that takes a noticeable time.
fn progress_bar(size: u64) -> ProgressBar {
    let (bar, template) = match size {
        0 => (ProgressBar::no_length(), "{spinner} {bytes}"),
        1..8_000_000 => return ProgressBar::hidden(),
        _ => (ProgressBar::new(size), "{wide_bar} {bytes} of {total_bytes}"),
    };
    bar.with_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()))
}
