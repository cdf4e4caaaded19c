//! Routes that differ only in an id, as one function: `GET /users/17` and `GET /users/18` are `GET /users/:id`.

use crate::model::event::FunctionId;
use crate::model::frame::Frame;
use crate::model::sort::sort_by;
use crate::model::trace::Legend;
use itertools::Itertools;

pub struct Routes {
    /// The first function of each such route has its name.
    pub legend: Legend,
    /// For each function, that first one, or else itself.
    stand_ins: Vec<FunctionId>,
}

impl Routes {
    pub fn of(own: &Legend) -> Self {
        let (mut legend, mut stand_ins) = (own.clone(), Vec::from_iter(0..own.frames.len() as u32));
        let mut routes = Vec::from_iter(
            own.frames.iter().zip(0..).filter_map(|(frame, id): (_, FunctionId)| Some((key(frame)?, id))),
        );
        sort_by(&mut routes, Ord::cmp);
        for alike in routes.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
            let ((name, _), first) = &alike[0];
            legend.frames[*first as usize].name = name.clone();
            legend.label_details.take();
            alike.iter().for_each(|&(_, function)| stand_ins[function as usize] = *first);
        }
        Self { legend, stand_ins }
    }

    pub fn stand_in(&self, function: FunctionId) -> FunctionId {
        self.stand_ins[function as usize]
    }
}

/// A route without its ids and its query, and its service.
fn key(frame: &Frame) -> Option<(String, &Option<String>)> {
    let (start, path) = frame.name.split_once('/')?;
    let part = |part| {
        let digits = str::bytes(part).filter(u8::is_ascii_digit).count();
        if digits > 0 && digits == part.len() || digits > 1 && part.len() > 5 { ":id" } else { part }
    };
    Some((format!("{start}/{}", path.split('?').next()?.split('/').map(part).join("/")), &frame.service))
}
