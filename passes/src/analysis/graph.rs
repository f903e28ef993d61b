//! Graph traversal in a deterministic order, which does not depend on pointer values.

use std::collections::HashSet;
use std::hash::Hash;

/// `roots` and every node reachable from them through `next`, each once, in breadth-first order.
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

/// `items` without duplicates, in their original order.
pub fn distinct<T: Copy + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    closure(items, |_| None)
}
