//! `impasse judge wreath`.
