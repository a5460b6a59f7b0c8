//! The one way in which statements of any kind are joined by `and` and `or`.

/// A kind of statement that has conjunctions and disjunctions. With no parts, those are true and false.
pub trait Junction: Sized {
    /// The conjunction of just these parts if `every`, and else their disjunction.
    fn of_parts(parts: Vec<Self>, every: bool) -> Self;

    /// Its parts, and whether it asks for every one, if it has parts.
    fn parts(&mut self) -> Option<(&mut Vec<Self>, bool)>;

    /// Leaves out those of some parts that add nothing to the others.
    fn prune(_parts: &mut Vec<Self>) {}

    /// The conjunction if `every`, and else the disjunction: flattened, and a constant if one part settles it.
    fn joined(parts: impl IntoIterator<Item = Self>, every: bool) -> Self {
        let mut kept = Vec::new();
        for mut part in parts {
            match part.parts() {
                Some((inner, own)) if own == every => kept.append(inner),
                Some((inner, _)) if inner.is_empty() => return part,
                _ => kept.push(part),
            }
        }
        Self::prune(&mut kept);
        match <[Self; 1]>::try_from(kept) {
            Ok([only]) => only,
            Err(kept) => Self::of_parts(kept, every),
        }
    }
}
