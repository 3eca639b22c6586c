//! Libraries and RDAT.
