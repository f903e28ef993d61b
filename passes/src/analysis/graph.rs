//! Walks over any graph, in an order that does not depend on addresses.

use std::collections::HashSet;
use std::hash::Hash;

/// `roots` and all that `next` leads to from them, each once.
pub fn closure<T: Copy + Eq + Hash, Next: IntoIterator<Item = T>>(
    roots: impl IntoIterator<Item = T>,
    mut next: impl FnMut(T) -> Next,
) -> Vec<T> {
    let mut seen = HashSet::new();
    let mut found: Vec<T> = roots.into_iter().filter(|&root| seen.insert(root)).collect();
    let mut visited = 0;
    while let Some(&item) = found.get(visited) {
        found.extend(next(item).into_iter().filter(|&reached| seen.insert(reached)));
        visited += 1;
    }
    found
}

/// `items` without repeats, in their order.
pub fn distinct<T: Copy + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    closure(items, |_| None)
}
