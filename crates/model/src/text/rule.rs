//! What a problem asks, for a reader who does not know the names of its rules.

use itertools::Itertools;

use crate::rules::Words;
use crate::stones::StonesProblem;
use crate::words::counted;

/// What stands before the rule, on the line below a headline.
pub const RULE_IN_WORDS: &str = "The rule: ";
/// More rules than this would bury the answer.
const MAX_STATED: usize = 8;

impl StonesProblem {
    /// What the rules ask of a board.
    ///
    /// ```
    /// # use linefree_model::stones::StonesProblem;
    /// let problem = StonesProblem::avoiding("9x9".parse()?, ["line:3".parse()?])?;
    /// assert_eq!(problem.demand(), "no three stones on a line of any slope");
    /// # Ok::<(), linefree_model::Malformed>(())
    /// ```
    pub fn demand(&self) -> String {
        let rules = self.listed_rules();
        let stated = rules.iter().take(MAX_STATED).map(|rule| rule.definition().words().demand);
        let more = rules.get(MAX_STATED).map(|_| format!("and {}", counted(rules.len() - MAX_STATED, "more rule")));
        let demand = stated.chain(more).join("; ");
        let demand = match self.shape.dimensions() {
            1 => demand.replace(&format!(" along {} or a diagonal", Words::AXES), ""),
            2 => demand,
            _ => demand.replace(Words::AXES, "the axes"),
        };
        if self.torus { demand + ", where opposite sides of the board are joined" } else { demand }
    }

    /// The same as a sentence.
    pub fn rule_in_words(&self) -> String {
        format!("{RULE_IN_WORDS}{}.", self.demand())
    }
}
