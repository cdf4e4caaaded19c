//! JSON objects as the rows of a table: one a line, in a list, or in a list under a key.

use super::cells::Cell;
use super::keys::{Keys, Object};
use super::layout::{Layout, TIMED};
use super::{Rows, SAMPLE, infer};
use crate::import::builder::Builder;
use crate::import::fields::role::Role;
use crate::import::fields::threads::{Cue, cue_of_title};
use crate::import::json::{self, Scanner, Stop, Visit, Visitor, Walk, lists_records, skip_section};
use crate::import::reader::{Certainty, Claim, Head};
use crate::import::text::words;
use crate::model::bytes::among;
use crate::model::decimal::Measure;
use crate::model::fault::Fault;
use crate::model::question::Question;

pub fn detect(head: &Head, stated: Option<&Layout>) -> Option<Claim> {
    let rows = JsonRows::of(json::starts(head)?, stated);
    // With no columns to read, it still tells what the file holds.
    Some(if rows.rows.is_some() { Certainty::Certain } else { Certainty::Guess }.claim(Walk::new(rows)))
}

/// Objects whose message says "enter main" are an app log.
pub fn detect_messages(head: &Head) -> Option<Claim> {
    let stated = match head.pattern() {
        Some(pattern) => Some(Layout::stated(pattern).filter(Layout::is_complete)?),
        None => None,
    };
    let rows = JsonRows::of(json::starts(head)?, stated.as_ref());
    rows.rows.as_ref()?.layout.has_messages().then(|| Certainty::Certain.claim(Walk::new(rows)))
}

/// The first objects of a list, or of those that follow each other.
#[derive(Default)]
struct Sample<'a> {
    keys: Keys,
    objects: Vec<Object<'a>>,
}

impl<'a> Sample<'a> {
    fn of(mut scanner: Scanner<'a>) -> Self {
        let mut sample = Self::default();
        _ = scanner.expect(b'[');
        while sample.objects.len() < SAMPLE && scanner.peek().is_ok_and(|first| first != b']') {
            let mut object = Object::default();
            let read = sample.keys.read(&mut scanner, &mut object, &mut |_, _, _| {});
            sample.objects.extend(
                Some(object)
                    .filter(|object| !object.lists.is_empty() || object.cells.iter().any(|cell| !cell.is_empty())),
            );
            if read == Err(Stop::More) || read.is_err() && scanner.skip_line().is_err() {
                break;
            }
        }
        sample
    }

    fn rows(&mut self, stated: Option<&Layout>) -> Option<(Rows, Option<Question>)> {
        let rows: Vec<Vec<Cell>> = self.objects.iter().map(|object| object.cells.clone()).collect();
        let header: Vec<Cell> = self.keys.all.iter().map(|key| short_title(&key.title).to_vec().into()).collect();
        let (mut layout, doubt) = match stated {
            Some(stated) => (self.bound(stated, &rows)?, None),
            None => {
                let titled = infer::from_header(&header, &rows);
                let is_of_calls = titled.as_ref().is_some_and(|titled| {
                    titled.layout.has(Role::Start)
                        && !titled.layout.titles.iter().any(|title| among(title, "msg message"))
                });
                let messages = infer::from_messages(&header, &rows).filter(|_| !is_of_calls);
                let has_own_events = |titled: &infer::Inferred| {
                    titled.layout.has(Role::Event)
                        && messages
                            .as_ref()
                            .is_some_and(|messages| messages.column(Role::Message) != titled.layout.column(Role::Event))
                };
                match titled.filter(|titled| messages.is_none() || has_own_events(titled)) {
                    Some(titled) => (titled.layout, titled.doubt),
                    None => (messages?, None),
                }
            }
        };
        layout.take_units(&header);
        (layout.titles, layout.width, layout.is_keyed) = (self.keys.titles(), self.keys.all.len(), true);
        let is_row = |row: &Vec<Cell>| layout.times(row).any(|cell| !cell.is_empty());
        rows.iter().any(is_row).then(|| (Rows::new(layout, &rows), doubt))
    }

    /// A stated layout, in this sample's columns.
    fn bound(&mut self, stated: &Layout, rows: &[Vec<Cell>]) -> Option<Layout> {
        if stated.is_keyed {
            let columns: Vec<usize> =
                stated.titles.iter().map(|title| self.keys.titled(title)).collect::<Option<_>>()?;
            return Some(stated.moved(|column| columns[column]));
        }
        // A list of columns goes by the order of the keys, and has two for a message: its event word and its name.
        let first = rows.first()?;
        let is_message = |&column: &usize| {
            among(&self.keys.all[column].title, "msg message")
                && first.get(column).is_some_and(|cell| cell.contains(&b' ') && words::at(cell, 0).is_some())
        };
        let columns: Vec<usize> =
            self.keys.outermost().flat_map(|column| vec![column; 1 + usize::from(is_message(&column))]).collect();
        let layout = stated.moved(|column| columns.get(column).copied().unwrap_or(self.keys.all.len()));
        let message = layout.column(Role::Event).filter(|&event| layout.column(Role::Name) == Some(event));
        Some(message.map_or(layout.clone(), |column| layout.with(column, Some(Role::Message))))
    }
}

/// A nested key goes by its last part, unless that says too little.
fn short_title(title: &[u8]) -> &[u8] {
    title.rsplit(|&byte| byte == b'.').next().filter(|last| !among(last, "name id")).unwrap_or(title)
}

#[derive(Clone, Copy)]
enum Part {
    /// An object around the rows, so many keys deep.
    Wrapper(usize),
    Rows,
}

#[derive(Default)]
struct JsonRows {
    /// The keys that lead to the rows. Empty where the rows are outermost.
    path: Vec<Vec<u8>>,
    keys: Keys,
    rows: Option<Rows>,
    doubt: Option<Question>,
    /// What a wrapper says of the unit.
    unit: Option<Measure>,
}

impl JsonRows {
    fn of(scanner: Scanner, stated: Option<&Layout>) -> Self {
        let mut outer = Sample::of(scanner);
        let (own, wrapper) =
            (outer.rows(stated), outer.objects.first().filter(|_| scanner.cursor.peek() == Some(b'{')));
        for (column, list) in wrapper.iter().flat_map(|wrapper| &wrapper.lists) {
            let mut inner = Sample::of(*list);
            let Some((mut rows, doubt)) = inner.rows(stated) else { continue };
            // In a tree of calls, the outermost object is a call too.
            let titles = |rows: &Rows| {
                [Role::Name, Role::Start, Role::Event]
                    .map(|role| rows.layout.column(role).map(|column| rows.layout.titles.get(column).cloned()))
            };
            if own.as_ref().is_some_and(|(own, _)| titles(own) == titles(&rows) || outer.objects.len() > 1) {
                break;
            }
            let unit = outer
                .keys
                .all
                .iter()
                .position(|key| names_the_unit(&key.title))
                .and_then(|column| wrapper?.cells.get(column));
            unit.into_iter().for_each(|word| TIMED.into_iter().for_each(|role| rows.layout.take_unit(role, word)));
            let path = outer.keys.all[*column].title.split(|&byte| byte == b'.').map(<[u8]>::to_vec).collect();
            return Self::new(path, inner.keys, Some((rows, doubt)), unit.and_then(|word| Measure::named(word)));
        }
        Self::new(Vec::new(), outer.keys, own, None)
    }

    fn new(path: Vec<Vec<u8>>, mut keys: Keys, found: Option<(Rows, Option<Question>)>, unit: Option<Measure>) -> Self {
        let (rows, doubt) = found.unzip();
        keys.want_only(|column| rows.as_ref().is_some_and(|rows| rows.needs(column)));
        Self { path, keys, rows, doubt: doubt.flatten(), unit }
    }

    /// Reads an object, and the calls that are nested in it. They are on its thread unless they name their own.
    fn row(&mut self, scanner: &mut Scanner, caller: Option<&[Cell]>, builder: &mut Builder) -> Result<(), Stop> {
        let mut object = Object::default();
        self.keys.read(scanner, &mut object, &mut |_, _, _| {})?;
        let Some(rows) = &mut self.rows else {
            builder.skip("other object");
            return Ok(());
        };
        if let Some(question) = self.doubt.take() {
            builder.fault(Fault::Ambiguous(question));
        }
        while let Some(key) = self.keys.all.get_mut(rows.layout.width) {
            // The main thread's rows may leave their thread out.
            key.is_wanted = cue_of_title(&key.title) >= Cue::Process;
            if key.is_wanted {
                rows.add_candidate(rows.layout.width);
            }
            rows.layout.titles.push(key.title.clone());
            rows.layout.width += 1;
        }
        let is_filled = |role: &Role| rows.layout.cell(*role, &object.cells).is_some_and(|cell| !cell.is_empty());
        // An object with a time and little else is some other kind of line.
        if [Role::Name, Role::Event, Role::Message].iter().chain(&TIMED).filter(|role| is_filled(role)).count() < 2 {
            if caller.is_none() && !scanner.cursor.since(0).ends_with(b"{}") {
                builder.skip("other object");
            }
            return Ok(());
        }
        let inherited = [Role::Thread, Role::Process, Role::Unit]
            .into_iter()
            .filter_map(|role| rows.layout.column(role))
            .chain(rows.candidates.iter().copied());
        for column in inherited.filter(|_| caller.is_some()) {
            if let Some((cell, callers)) = object
                .cells
                .get_mut(column)
                .filter(|cell| cell.is_empty())
                .zip(caller.and_then(|caller| caller.get(column)))
            {
                *cell = callers.to_vec().into();
            }
        }
        rows.read(&object.cells, builder);
        let has_calls = !rows.layout.has(Role::Time);
        for (_, mut list) in object.lists.iter().copied().filter(|_| has_calls) {
            list.expect(b'[')?;
            while list.peek()? == b'{' && !builder.has_stopped() {
                builder.move_to(list.cursor.place());
                // Told here, since a row that fails may be offered again, and its caller is recorded already.
                if self.row(&mut list, Some(&object.cells), builder).is_err() {
                    builder.bad::<()>("This nested call is not valid JSON. Correct it.");
                    break;
                }
            }
        }
        Ok(())
    }
}

fn names_the_unit(key: &[u8]) -> bool {
    among(key, "unit units time_unit timeunit")
}

impl Visitor for JsonRows {
    type Part = Part;

    fn visit(
        &mut self,
        within: Option<Part>,
        key: &[u8],
        first: u8,
        scanner: &mut Scanner,
        builder: &mut Builder,
    ) -> Result<Visit<Part>, Stop> {
        Ok(match (within, first) {
            (None, b'{') if !self.path.is_empty() => Visit::Enter(Part::Wrapper(0)),
            (None | Some(Part::Rows), b'{') => self.row(scanner, None, builder).map(|()| Visit::Read)?,
            (None, b'[') => Visit::Enter(Part::Rows),
            (Some(Part::Wrapper(depth)), b'{') if depth + 1 < self.path.len() && key == self.path[depth] => {
                Visit::Enter(Part::Wrapper(depth + 1))
            }
            (Some(Part::Wrapper(depth)), b'[') if self.path[depth..] == [key] || lists_records(key) => {
                Visit::Enter(Part::Rows)
            }
            (Some(Part::Wrapper(_)), b'[') => skip_section("other list", scanner, builder)?,
            (Some(Part::Wrapper(0)), b'"') if names_the_unit(key) => {
                let unit = Measure::named(scanner.value()?.raw).filter(|unit| *unit != Measure::TICKS);
                let is_known = self
                    .rows
                    .as_ref()
                    .is_some_and(|rows| TIMED.iter().any(|&role| rows.layout.measure(role).is_some()));
                if unit.is_some() && unit != self.unit && !is_known {
                    let problem =
                        "The unit comes too long after the rows. Move it before them, or state it in a pattern.";
                    builder.fault(Fault::NeedsPattern(problem.into()));
                }
                Visit::Read
            }
            _ => Visit::Ignore,
        })
    }

    fn finish(&mut self, _: bool, builder: &mut Builder) {
        self.rows.iter_mut().for_each(|rows| rows.finish(builder));
    }
}
