//! The stacks of a sampled profile. Each is a function on top of an earlier stack, so it costs the same at any depth.

use super::event::FunctionId;

pub type StackId = u32;

/// The stack with nothing on it: the track is idle.
pub const EMPTY: StackId = 0;

#[derive(Clone, Copy, Default)]
pub struct Stack {
    pub function: FunctionId,
    pub caller: StackId,
    /// How many functions it has.
    pub height: u32,
    /// A stack further down. The distances are those of a skew-binary list, so any height is a few steps away.
    shortcut: StackId,
}

#[derive(Clone)]
pub struct StackTree(Vec<Stack>);

impl Default for StackTree {
    fn default() -> Self {
        Self(vec![Stack::default()])
    }
}

impl StackTree {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn get(&self, id: StackId) -> Stack {
        self.0[id as usize]
    }

    /// All but the empty one, each after its caller.
    pub fn iter(&self) -> impl Iterator<Item = &Stack> {
        self.0[1..].iter()
    }

    pub fn push(&mut self, caller: StackId, function: FunctionId) -> StackId {
        let below = self.get(caller);
        let near = self.get(below.shortcut);
        let is_even = below.height - near.height == near.height - self.get(near.shortcut).height;
        let shortcut = if is_even { near.shortcut } else { caller };
        self.0.push(Stack { function, caller, height: below.height + 1, shortcut });
        self.0.len() as StackId - 1
    }

    /// The outermost `height` functions of a stack.
    pub fn cut(&self, mut id: StackId, height: u32) -> StackId {
        while self.get(id).height > height {
            let Stack { caller, shortcut, .. } = self.get(id);
            id = if self.get(shortcut).height >= height { shortcut } else { caller };
        }
        id
    }

    /// How many of their outermost functions two stacks share.
    pub fn shared(&self, a: StackId, b: StackId) -> u32 {
        let (mut a, mut b) = (self.cut(a, self.get(b).height), self.cut(b, self.get(a).height));
        while a != b {
            let (one, other) = (self.get(a), self.get(b));
            (a, b) = if one.shortcut == other.shortcut {
                (one.caller, other.caller)
            } else {
                (one.shortcut, other.shortcut)
            };
        }
        self.get(a).height
    }

    /// The same stacks of other functions, without those that become `None`. The list has each stack's new id.
    pub fn mapped(&self, function: &dyn Fn(FunctionId) -> Option<FunctionId>) -> (Self, Vec<StackId>) {
        let (mut tree, mut ids) = (Self(Vec::with_capacity(self.len())), Vec::with_capacity(self.len()));
        tree.0.push(Stack::default());
        ids.push(EMPTY);
        for stack in self.iter() {
            let caller = ids[stack.caller as usize];
            ids.push(function(stack.function).map_or(caller, |function| tree.push(caller, function)));
        }
        (tree, ids)
    }
}
