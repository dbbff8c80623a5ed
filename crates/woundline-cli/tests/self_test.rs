//! `woundline self-test`.

use assert_cmd::cargo::cargo_bin_cmd;

#[test]
fn it_passes_and_names_what_it_tried() {
    let output = cargo_bin_cmd!("woundline").arg("self-test").output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success() && said.contains("the expected bits with scalar"), "{said}");
}
