//! What a finished program's code tells: its handles, its flags and what each function needs.
