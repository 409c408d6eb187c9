//! Many short lists in one allocation.

use crate::watch::{Interrupted, Watch};

#[derive(Clone, Debug, Default)]
pub struct Lists {
    ends: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    pub fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.items.extend(list);
        self.ends.push(self.items.len() as u32);
    }

    pub fn get(&self, list: usize) -> &[u32] {
        let start = if list == 0 { 0 } else { self.ends[list - 1] };
        &self.items[start as usize..self.ends[list] as usize]
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn entries(&self) -> usize {
        self.items.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.len()).map(|list| self.get(list))
    }

    /// For each of `items` items, the lists that hold it.
    pub fn transposed(&self, items: usize, watch: &mut Watch) -> Result<Self, Interrupted> {
        let mut ends = vec![0; items + 1];
        self.items.iter().for_each(|&item| ends[item as usize + 1] += 1);
        (1..items).for_each(|item| ends[item] += ends[item - 1]);
        ends.pop();
        let mut lists = vec![0; self.items.len()];
        for (number, list) in self.iter().enumerate() {
            watch.pass(list.len())?;
            for &item in list {
                lists[ends[item as usize] as usize] = number as u32;
                ends[item as usize] += 1;
            }
        }
        Ok(Self { ends, items: lists })
    }
}
