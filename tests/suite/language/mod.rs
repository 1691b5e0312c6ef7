//! Reading, printing and checking tasks.
