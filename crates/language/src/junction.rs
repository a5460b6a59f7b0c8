//! The one way in which statements of any kind are joined by `and` and `or`.

/// What is common to each kind of statement that has the variants `All` and `Any`, with lists of its own kind.
/// A function may be named that leaves out those of some parts that add nothing to the others.
#[macro_export]
macro_rules! junctions {
    ($($prune:path)?) => {
        /// What always holds, or what never does.
        pub fn constant(truth: bool) -> Self {
            if truth { Self::All(Vec::new()) } else { Self::Any(Vec::new()) }
        }

        /// Its truth, if it is written as a constant.
        pub fn as_constant(&self) -> Option<bool> {
            match self {
                Self::All(parts) if parts.is_empty() => Some(true),
                Self::Any(parts) if parts.is_empty() => Some(false),
                _ => None,
            }
        }

        /// The statements that it is the conjunction of.
        pub fn conjuncts(&self) -> &[Self] {
            match self {
                Self::All(parts) => parts,
                other => std::slice::from_ref(other),
            }
        }

        /// The conjunction, flattened.
        pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
            Self::joined(parts, true)
        }

        /// The disjunction, flattened.
        pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
            Self::joined(parts, false)
        }

        /// The conjunction if `every`, and else the disjunction. It is a constant if one part settles it.
        pub fn joined(parts: impl IntoIterator<Item = Self>, every: bool) -> Self {
            let mut kept = Vec::new();
            for part in parts {
                match (part, every) {
                    (Self::All(inner), true) | (Self::Any(inner), false) => kept.extend(inner),
                    (part, _) if part.as_constant().is_some() => return part,
                    (part, _) => kept.push(part),
                }
            }
            $($prune(&mut kept);)?
            match <[Self; 1]>::try_from(kept) {
                Ok([only]) => only,
                Err(kept) if every => Self::All(kept),
                Err(kept) => Self::Any(kept),
            }
        }
    };
}
