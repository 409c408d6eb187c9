//! Counting constraints as clauses.
//!
//! Every helper variable is defined both ways, as a function of the literals that it counts. A
//! board therefore extends to exactly one model, and a model counter counts boards.

/// Up to this many literals, a clause for each pair is the smaller and the stronger encoding.
const MAX_PAIRWISE: usize = 12;

/// Hands each clause to `emit`, and numbers helper variables after those that exist.
pub struct Clauses<F> {
    pub variables: i32,
    pub emit: F,
}

impl<F: FnMut(&[i32])> Clauses<F> {
    fn fresh(&mut self) -> i32 {
        self.variables += 1;
        self.variables
    }

    /// A long list is cut into small groups, each with a variable that says "one of mine is true".
    fn at_most_one(&mut self, literals: &[i32]) {
        if literals.len() > MAX_PAIRWISE {
            let heads: Vec<i32> = literals.chunks(4).map(|group| self.head(group)).collect();
            return self.at_most_one(&heads);
        }
        for (at, first) in literals.iter().enumerate() {
            for second in &literals[at + 1..] {
                (self.emit)(&[-first, -second]);
            }
        }
    }

    fn head(&mut self, group: &[i32]) -> i32 {
        if let [only] = group {
            return *only;
        }
        let head = self.fresh();
        self.at_most_one(group);
        (self.emit)(&[group, &[-head]].concat());
        for literal in group {
            (self.emit)(&[-literal, head]);
        }
        head
    }

    pub fn at_most(&mut self, literals: &[i32], most: usize) {
        if most == 0 {
            literals.iter().for_each(|literal| (self.emit)(&[-literal]));
        } else if most == 1 {
            self.at_most_one(literals);
        } else if most < literals.len() {
            let too_many = self.tally(literals, most + 1)[most];
            (self.emit)(&[-too_many]);
        }
    }

    pub fn at_least(&mut self, literals: &[i32], least: usize) {
        if least > literals.len() {
            (self.emit)(&[]);
        } else if least == 1 {
            (self.emit)(literals);
        } else if least > 1 {
            let enough = self.tally(literals, least)[least - 1];
            (self.emit)(&[enough]);
        }
    }

    /// Both bounds from one totalizer, which is half the clauses of [`Self::at_most`] and [`Self::at_least`] together.
    pub fn exactly(&mut self, literals: &[i32], count: usize) {
        if (2..literals.len()).contains(&count) {
            let more_than = self.tally(literals, count + 1);
            (self.emit)(&[more_than[count - 1]]);
            (self.emit)(&[-more_than[count]]);
        } else {
            self.at_most(literals, count);
            self.at_least(literals, count);
        }
    }

    /// The totalizer: result i is true when more than i literals are, for i below `limit`.
    fn tally(&mut self, literals: &[i32], limit: usize) -> Vec<i32> {
        if literals.len() == 1 {
            return literals.to_vec();
        }
        let (left, right) = literals.split_at(literals.len() / 2);
        let (left, right) = (self.tally(left, limit), self.tally(right, limit));
        let sums: Vec<i32> = (0..limit.min(literals.len())).map(|_| self.fresh()).collect();
        let mut clause = Vec::with_capacity(3);
        for i in 0..=left.len() {
            for j in 0..=right.len().min(sums.len() - i) {
                if i + j > 0 {
                    clause.clear();
                    clause.extend(left[..i].last().into_iter().chain(right[..j].last()).map(|literal| -literal));
                    clause.push(sums[i + j - 1]);
                    (self.emit)(&clause);
                }
                if i + j < sums.len() {
                    clause.clear();
                    clause.extend(left.get(i).into_iter().chain(right.get(j)));
                    clause.push(-sums[i + j]);
                    (self.emit)(&clause);
                }
            }
        }
        sums
    }
}
