//! Input as text: each line is a number of steps and what is held during them.

use std::fmt;
use std::str::FromStr;

use crate::diagnostic::{Span, did_you_mean, grouped, listed, quoted};
use crate::math::{STEPS_PER_SECOND, VIEW_HEIGHT, VIEW_WIDTH};
use crate::world::{Axes, Button, Input, Pointer};

/// The most steps in a replay or a run: 24 hours.
pub const MAX_STEPS: u32 = 24 * 60 * 60 * STEPS_PER_SECOND;

/// The input of a run of steps. It reads and prints as input text, such as `60 up; 1 jump`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// Each input, and the number of steps that have run when it ends.
    runs: Vec<(u32, Input)>,
}

/// A mistake in input text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}; {help}")]
pub struct ScriptError {
    pub(crate) span: Span,
    pub(crate) message: String,
    pub(crate) help: String,
}

impl Script {
    /// How many steps it lasts.
    pub fn len(&self) -> u32 {
        self.runs.last().map_or(0, |&(end, _)| end)
    }

    /// Whether it lasts no steps.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// The input for the step after `steps` have run. Past the end, nothing is held.
    pub fn after(&self, steps: u32) -> Input {
        let index = self.runs.partition_point(|&(end, _)| end <= steps);
        self.runs.get(index).map(|&(_, input)| input).unwrap_or_default()
    }

    /// Each step's input.
    pub fn iter(&self) -> impl Iterator<Item = Input> + Clone {
        self.runs().flat_map(|(steps, input)| std::iter::repeat_n(input, steps as usize))
    }

    /// Each stretch of unchanged input, with its number of steps.
    pub fn runs(&self) -> impl Iterator<Item = (u32, Input)> + Clone {
        self.runs
            .iter()
            .scan(0, |start, &(end, input)| Some((end - std::mem::replace(start, end), input)))
    }

    /// Adds steps at the end.
    pub fn push(&mut self, input: Input, steps: u32) {
        let end = self.len().saturating_add(steps);
        match self.runs.last_mut() {
            Some(last) if last.1 == input => last.0 = end,
            _ if steps > 0 => self.runs.push((end, input)),
            _ => {}
        }
    }

    /// Drops all but the first so many steps.
    pub fn truncate(&mut self, steps: u32) {
        if steps < self.len() {
            let last = self.after(steps.saturating_sub(1));
            self.runs.truncate(self.runs.partition_point(|&(end, _)| end < steps));
            self.push(last, steps - self.len());
        }
    }

    /// Reads input text, and gives each line's mistake if there are any.
    pub(crate) fn parse(text: &str) -> Result<Self, Vec<ScriptError>> {
        /// More than a person would read.
        const MAX_ERRORS: usize = 50;
        let (mut script, mut errors) = (Self::default(), Vec::new());
        let code = text.lines().map(|line| line.split_once('#').map_or(line, |(code, _)| code));
        for line in code.flat_map(|line| line.split(';')) {
            match parse_line(line, MAX_STEPS - script.len()) {
                Ok((steps, input)) => script.push(input, steps),
                Err((word, message, help)) => {
                    let start = word.as_ptr().addr() - text.as_ptr().addr();
                    errors.push(ScriptError { span: start..start + word.len(), message, help });
                }
            }
            if errors.len() == MAX_ERRORS {
                break;
            }
        }
        if errors.is_empty() { Ok(script) } else { Err(errors) }
    }
}

/// The word at fault, the cause and the likely fix.
type Mistake<'a> = (&'a str, String, String);

fn parse_line(line: &str, steps_left: u32) -> Result<(u32, Input), Mistake<'_>> {
    let mut words = line.split_whitespace();
    let Some(count) = words.next() else { return Ok((0, Input::default())) };
    if !count.bytes().all(|byte| byte.is_ascii_digit()) {
        let message = format!("{} is not a number of steps", quoted(count));
        return Err((
            count,
            message,
            "a line is a whole number and then what is held: `60 up`".into(),
        ));
    }
    let Some(steps) = count.parse().ok().filter(|&steps| steps <= steps_left) else {
        let help = format!("that is {} steps", grouped(MAX_STEPS));
        return Err((count, "the input is longer than the limit of 24 hours".into(), help));
    };
    let mut input = Input::default();
    for word in words {
        let (name, value) = word.split_once('=').unwrap_or((word, ""));
        let lean = || pair(word, value, -Axes::MAX, [Axes::MAX; 2]).map(|[x, y]| Axes::new(x, y));
        match name.to_ascii_lowercase().as_str() {
            "move" => input.movement = lean()?,
            "look" => input.look = lean()?,
            "pointer" => {
                let [x, y] = pair(word, value, 0, [VIEW_WIDTH as i32, VIEW_HEIGHT as i32])?;
                input.pointer = Some(Pointer::new(x, y));
            }
            _ => input = input.with(button(word)?),
        }
    }
    Ok((steps, input))
}

fn button(word: &str) -> Result<Button, Mistake<'_>> {
    Button::ALL.iter().copied().find(|button| button.name().eq_ignore_ascii_case(word)).ok_or_else(
        || {
            let names = || {
                Button::ALL.iter().map(|button| button.name()).chain(["move", "look", "pointer"])
            };
            let help = did_you_mean(word, names()).unwrap_or_else(|| match word.parse::<u32>() {
                Ok(_) => "start a new line, or put `;`, before each number of steps".into(),
                Err(_) => format!("the inputs are {}", listed(names(), "and")),
            });
            (word, format!("there is no input {}", quoted(word)), help)
        },
    )
}

fn pair<'a>(
    word: &'a str,
    value: &str,
    least: i32,
    most: [i32; 2],
) -> Result<[i32; 2], Mistake<'a>> {
    let whole = |text: &str| text.parse::<f64>().ok().filter(|number| number.fract() == 0.0);
    let Some(numbers) = value.split_once(',').and_then(|(x, y)| Some([whole(x)?, whole(y)?]))
    else {
        let message = format!("{} needs two whole numbers", quoted(word));
        return Err((word, message, "write them with no spaces, as in `move=50,-100`".into()));
    };
    let numbers = numbers.map(|number| number as i32);
    if numbers.iter().zip(most).all(|(number, most)| (least..=most).contains(number)) {
        return Ok(numbers);
    }
    let help = format!("x is from {least} to {}, and y from {least} to {}", most[0], most[1]);
    Err((word, format!("{} is out of range", quoted(word)), help))
}

impl FromStr for Script {
    type Err = ScriptError;

    fn from_str(text: &str) -> Result<Self, ScriptError> {
        Self::parse(text).map_err(|mut errors| errors.swap_remove(0))
    }
}

impl FromIterator<Input> for Script {
    fn from_iter<I: IntoIterator<Item = Input>>(inputs: I) -> Self {
        let mut script = Self::default();
        inputs.into_iter().for_each(|input| script.push(input, 1));
        script
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (steps, input) in self.runs() {
            write!(f, "{steps}")?;
            input.buttons.iter().try_for_each(|button| write!(f, " {}", button.name()))?;
            for (name, axes) in [("move", input.movement), ("look", input.look)] {
                if axes != Axes::default() {
                    write!(f, " {name}={},{}", axes.x(), axes.y())?;
                }
            }
            if let Some(pointer) = input.pointer {
                write!(f, " pointer={},{}", pointer.x(), pointer.y())?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
