//! Finds what a misspelt word was meant to be.

/// `; did you mean ...?` with the known word that is nearest to `word`, or `None` if none is near.
pub(crate) fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let word = word.to_lowercase();
    let near = word.chars().count().div_ceil(3).min(3);
    known
        .into_iter()
        // Edit distance is quadratic, and no one misspells a page of text.
        .filter(|known| known.len().max(word.len()) <= 100)
        .map(|known| (strsim::osa_distance(&word, &known.to_lowercase()), known))
        .filter(|&(distance, _)| distance <= near)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, known)| format!("; did you mean `{known}`?"))
}

/// A suggestion if there is one, and the whole list if not.
pub(crate) fn suggestion_or_list(word: &str, known: &[&str]) -> String {
    suggestion(word, known.iter().copied()).unwrap_or_else(|| format!("; use one of {}", known.join(", ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_the_nearest_word_or_lists_all() {
        let known = ["mass", "mesh", "velocity"];
        assert_eq!(suggestion_or_list("velocty", &known), "; did you mean `velocity`?");
        assert_eq!(suggestion_or_list("MASS", &known), "; did you mean `mass`?");
        assert_eq!(suggestion_or_list("colour", &known), "; use one of mass, mesh, velocity");
    }
}
