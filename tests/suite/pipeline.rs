//! Pipelines and state objects.
