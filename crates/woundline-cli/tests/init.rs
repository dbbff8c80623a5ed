//! The shipped files, from outside the checkout.

use std::{fs, path::Path};

use assert_cmd::cargo::cargo_bin_cmd;

fn woundline(folder: &Path, arguments: &str) -> (Option<i32>, String) {
    let output = cargo_bin_cmd!("woundline")
        .current_dir(folder)
        .args(arguments.split(' '))
        .output()
        .unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn the_shipped_scenarios_are_built_in_and_init_writes_copies_that_then_count() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, checkout) = (folder.path(), Path::new("../.."));
    let runs = ["run scenarios/firefight.wl", "check scenarios/creatures.wl creatures/spider.toml"];
    let expected = runs.map(|run| woundline(checkout, run));
    assert_eq!((expected[0].0, expected[1].0), (Some(0), Some(0)));
    assert_eq!(runs.map(|run| woundline(folder, run)), expected);

    fs::create_dir(folder.join("scenarios")).unwrap();
    fs::write(folder.join("scenarios/minefield.wl"), "spawn mine_own").unwrap();
    assert_eq!(
        woundline(folder, runs[0]).0,
        Some(2),
        "a folder of one's own hides the built-in one"
    );
    let (status, said) = woundline(folder, "init");
    assert!(
        status == Some(0) && said.starts_with("kept your scenarios/minefield.wl\nwrote "),
        "{said}"
    );
    assert!(woundline(folder, "run scenarios/minefield.wl").1.contains("mine_own"));
    assert_eq!(runs.map(|run| woundline(folder, run)), expected);
    assert!(woundline(folder, "init").1.contains("wrote 0 files"));
}
