//! Comparing what release 1 printed with what the library prints now.

/// Requires the same text, except that a body that is cut off from its brain can now do nothing.
#[track_caller]
pub(crate) fn assert_same(name: &str, expected: &str, found: &str) {
    assert_lines(name, [expected, found].map(str::lines), |old, new| old == new);
}

/// As [`assert_same`], for results. It also allows for new kinds of event, for other rounding, and
/// for the wounds, pain and blame that small harms now add up to. Bullets now push.
#[track_caller]
pub(crate) fn assert_alike<'a>(name: &str, expected: &'a str, found: &'a str) {
    let is_compared = |line: &&str| {
        let skipped =
            [" unknown to release 1", " wound_opened ", " bleeding ", " former ", " attacker "];
        !line.starts_with('#') && !skipped.iter().any(|words| line.contains(words))
    };
    // `kill` now keeps the blame that a body has.
    let without_killer = |line: &'a str| line.find(" killed <").map_or(line, |at| &line[..at + 7]);
    let without_push = |line: &str| match line.find(" impulse=").zip(line.find(" heat=")) {
        Some((from, to)) if line.contains(" <bullet ") => [&line[..from], &line[to..]].concat(),
        _ => line.to_owned(),
    };
    let texts = [expected, found].map(|text| {
        Vec::from_iter(text.lines().filter(is_compared).map(without_killer).map(without_push))
    });
    assert_lines(
        name,
        texts.each_ref().map(|lines| lines.iter().map(String::as_str)),
        |old, new| {
            let numbers = old.parse::<f64>().ok().zip(new.parse::<f64>().ok());
            let is_near = |(old, new): (f64, f64)| (old - new).abs() <= 0.01 * old.abs() + 0.003;
            old == new || numbers.is_some_and(is_near)
        },
    );
}

#[track_caller]
fn assert_lines<'a>(
    name: &str,
    [mut expected, mut found]: [impl Iterator<Item = &'a str>; 2],
    agree: impl Fn(&str, &str) -> bool,
) {
    let words = |line: &str| {
        Vec::from_iter(line.split([' ', '=', '(', ')', ',', '[', ']']).map(String::from))
    };
    loop {
        let [old, new] = match [expected.next(), found.next()] {
            [None, None] => return,
            lines => lines.map(|line| line.unwrap_or("(the end)")),
        };
        let [old_words, new_words] = [words(&corrected(old)), words(new)];
        let is_same = old_words.len() == new_words.len()
            && old_words.iter().zip(&new_words).all(|(old, new)| agree(old, new));
        assert!(is_same, "{name}\nrelease 1: {old}\n      now: {new}");
    }
}

/// The stored files have two such bodies, each a `classic` without its head.
fn corrected(line: &str) -> String {
    match line.find(" walking_speed=").zip(line.find(" air=")) {
        Some((from, to)) if line.contains(" parts=12 ") && line.contains("mean_pressure=None") => {
            format!("{} walking_speed=0.0 grip=0.0 sight=0.0{}", &line[..from], &line[to..])
        }
        _ => line.to_owned(),
    }
}
