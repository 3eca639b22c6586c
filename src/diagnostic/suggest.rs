//! Help for a misspelled name.

/// ``did you mean `x`?``, if one of `choices` is close to `name`.
pub(crate) fn suggest(name: &str, choices: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    const LONGEST: usize = 100;
    let lowered = Some(name.to_lowercase()).filter(|it| it.len() <= LONGEST)?;
    let distances = choices
        .into_iter()
        .filter(|it| (1..=LONGEST).contains(&it.as_ref().len()))
        .map(|choice| (strsim::osa_distance(&lowered, &choice.as_ref().to_lowercase()), choice));
    let (distance, closest) = distances.min_by_key(|it| it.0)?;
    (distance <= name.len().div_ceil(3)).then(|| format!("did you mean `{}`?", closest.as_ref()))
}
