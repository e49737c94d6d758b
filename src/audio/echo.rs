//! An echo that bounces from side to side, which gives a tune its room.

use crate::math::{DVec2, dvec2};

/// The share of each repeat that is heard again.
const FEEDBACK: f64 = 0.4;

#[derive(Clone, Debug)]
pub(super) struct Echo {
    line: Vec<DVec2>,
    at: usize,
}

impl Echo {
    pub fn new(samples: usize) -> Self {
        Self { line: vec![DVec2::ZERO; samples.max(1)], at: 0 }
    }

    /// Takes in one sample and gives back the repeats of earlier ones.
    pub fn next(&mut self, input: f64) -> DVec2 {
        let heard = self.line[self.at];
        self.line[self.at] = dvec2(input + heard.y * FEEDBACK, heard.x * FEEDBACK.sqrt());
        self.at = (self.at + 1) % self.line.len();
        heard
    }
}
