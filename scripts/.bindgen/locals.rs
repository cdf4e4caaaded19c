//! Numbers the locals alike in all functions, so that like code is the same bytes. That gzips 2% smaller.

use std::cmp::Reverse;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, Function, Module, ValType};
use wasmparser::{FunctionBody, Operator, Parser, Payload};

/// The number of the pointer to the stack frame, however few the parameters before it. Unused locals fill the gap.
const FRAME: usize = 10;

pub fn renumber(wasm: &[u8]) -> Result<Vec<u8>, Error> {
    let (mut types, mut parameters) = (Vec::new(), Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::TypeSection(section) => types = section.into_iter_err_on_gc_types().collect::<Result<_, _>>()?,
            Payload::FunctionSection(section) => {
                for index in section {
                    parameters.push(types[index? as usize].params().len());
                }
            }
            _ => {}
        }
    }
    let mut module = Module::new();
    Locals { parameters: parameters.into_iter() }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

struct Locals {
    /// How many each function has that is still to come.
    parameters: std::vec::IntoIter<usize>,
}

impl Reencode for Locals {
    type Error = std::convert::Infallible;

    fn parse_function_body(&mut self, code: &mut CodeSection, body: FunctionBody) -> Result<(), Error> {
        let parameters = self.parameters.next().expect("each body has a type");
        // By the old numbers. The parameters stay, so their types do not matter.
        let mut types = vec![ValType::I32; parameters];
        for group in body.get_locals_reader()? {
            let (count, kind) = group?;
            types.extend(vec![self.val_type(kind)?; count as usize]);
        }
        let mut operators = body.get_operators_reader()?.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut uses = vec![0; types.len()];
        operators.iter_mut().filter_map(local).for_each(|old| uses[*old as usize] += 1);
        let frame = match operators[..] {
            [Operator::GlobalGet { .. }, _, Operator::I32Sub, Operator::LocalTee { local_index }, ..] => {
                Some(local_index)
            }
            _ => None,
        };

        // After that pointer come the others by type, the most used first. Two of 64 bits stand before it, at fixed numbers too.
        let mut order = Vec::from_iter(parameters..types.len());
        order.sort_by_key(|&old| (frame != Some(old as u32), types[old], Reverse(uses[old])));
        let wide = Vec::from_iter(order.iter().copied().filter(|&old| types[old] == ValType::I64).take(2));
        order.sort_by_key(|old| Reverse(wide.iter().position(|one| one == old)));
        let gap = if order.is_empty() { 0 } else { FRAME.saturating_sub(parameters + wide.len()) };
        let mut numbers = Vec::from_iter(0..types.len() as u32);
        order.iter().zip(parameters + gap..).for_each(|(&old, new)| numbers[old] = new as u32);
        operators.iter_mut().filter_map(local).for_each(|old| *old = numbers[*old as usize]);

        let declared = vec![ValType::I32; gap].into_iter().chain(order.iter().map(|&old| types[old]));
        let mut function = Function::new_with_locals_types(declared);
        for operator in operators {
            function.instruction(&self.instruction(operator)?);
        }
        code.function(&function);
        Ok(())
    }
}

fn local<'a>(operator: &'a mut Operator) -> Option<&'a mut u32> {
    match operator {
        Operator::LocalGet { local_index }
        | Operator::LocalSet { local_index }
        | Operator::LocalTee { local_index } => Some(local_index),
        _ => None,
    }
}
