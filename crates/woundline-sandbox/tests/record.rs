//! `--render`, and what the program says on a machine that lacks something.

use std::{fs, io::BufReader, path::Path, process::Output};

use assert_cmd::cargo::cargo_bin_cmd;

const BLAST: &str =
    "map 96 48\nfill dirt 0,0 95,7\nspawn bob 44,8\nwait 0.2\nshrapnel_explode 48,8.5\nwait 600\n";

fn sandbox(folder: &Path, arguments: &str, variables: &[(&str, &str)]) -> (Option<i32>, String) {
    let mut command = cargo_bin_cmd!("woundline-sandbox");
    command.current_dir(folder).args(arguments.split_whitespace()).envs(variables.iter().copied());
    let Output { status, stdout, stderr } = command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET")
        .output()
        .unwrap();
    (status.code(), String::from_utf8([stdout, stderr].concat()).unwrap())
}

fn folder_with(scenario: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.wl"), scenario).unwrap();
    folder
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_says_so_and_points_to_the_command() {
    let (status, said) = sandbox(folder_with("").path(), "", &[]);
    assert!(
        status == Some(3) && said.contains("no display") && said.contains("`woundline run"),
        "{said}"
    );
}

#[test]
fn it_says_that_it_cannot_show_a_3d_world() {
    let (status, said) =
        sandbox(folder_with("map 8 4 8\nwait 1").path(), "--render a.wl --out a.png", &[]);
    assert!(status == Some(2) && said.contains("this world is 3D"), "{said}");
}

#[test]
fn without_an_adapter_it_says_so_and_points_to_the_command() {
    let folder = folder_with(BLAST);
    let (status, said) =
        sandbox(folder.path(), "--render a.wl --out a.png --until 1", &[("WGPU_BACKEND", "gl")]);
    assert!(
        status == Some(3)
            && said.contains("no graphics adapter")
            && said.contains("`woundline run"),
        "{said}"
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn bad_input_is_named_before_anything_is_drawn_or_overwritten() {
    for (scenario, arguments, cause) in [
        ("spawn bob\nwait 1\nspawn bob", "--out a.png", "a.wl, line 3"),
        ("spawn bob", "--out a.png --inspect bbo", "did you mean `bob`"),
        ("", "--out a.jpg", "must end in .png or .gif"),
        ("", "--out notes.gif", "replaces only a GIF"),
        ("", "--out no/a.png", "cannot write"),
        ("", "--out a.png --size 0x9", "WIDTHxHEIGHT"),
        ("", "--out a.png --view 1,2,nan", "X,Y,WIDTH"),
    ] {
        let folder = folder_with(scenario);
        fs::write(folder.path().join("a.png"), b"\x89PNG kept").unwrap();
        fs::write(folder.path().join("notes.gif"), "no picture").unwrap();
        let (status, said) = sandbox(folder.path(), &format!("--render a.wl {arguments}"), &[]);
        assert!(status == Some(2) && said.contains(cause), "{said}");
        assert_eq!(fs::read(folder.path().join("a.png")).unwrap(), b"\x89PNG kept");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_png_is_the_last_frame_and_a_gif_is_the_whole_run() {
    let folder = folder_with(&format!("{BLAST}expect bob damage = 0"));
    let hashes = ["a.png", "a.gif --fps 10"].map(|out| {
        let (status, said) =
            sandbox(folder.path(), &format!("--render a.wl --size 160x90 --out {out}"), &[]);
        assert_eq!(status, Some(1), "{said}");
        said.lines().find(|line| line.contains("600.20 s  end, with hash")).unwrap().to_owned()
    });
    assert_eq!(hashes[0], hashes[1]);

    let open = |name: &str| BufReader::new(fs::File::open(folder.path().join(name)).unwrap());
    let mut png = png::Decoder::new(open("a.png")).read_info().unwrap();
    let mut last = vec![0; 160 * 90 * 3];
    png.next_frame(&mut last).unwrap();

    let mut gif = gif::Decoder::new(open("a.gif")).unwrap();
    let (palette, mut screen, mut frames) =
        (gif.global_palette().unwrap().to_vec(), vec![0; last.len()], Vec::new());
    while let Some(frame) = gif.read_next_frame().unwrap() {
        for (pixel, index) in screen
            .chunks_mut(3)
            .zip(&*frame.buffer)
            .filter(|(_, index)| Some(**index) != frame.transparent)
        {
            pixel.copy_from_slice(&palette[usize::from(*index) * 3..][..3]);
        }
        frames.push(
            screen.iter().zip(&last).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>()
                / last.len() as f64,
        );
    }
    assert!((50..150).contains(&frames.len()), "quiet time runs fast: {}", frames.len());
    assert!(frames[2] > 10.0 && frames[frames.len() - 1] < 5.0, "{frames:?}");
}
