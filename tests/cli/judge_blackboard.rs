//! `impasse judge blackboard`.
