use woundline_body::*;

const ROOT: &str = "[parts.core]\nvolume_ml = 100\nlayers = ['bone']\n";

fn part(name: &str, joint: &str) -> String {
    format!("[parts.{name}]\n{joint}\nvolume_ml = 10\nlayers = ['bone']\n")
}

fn spawn(file: &str) -> (Bodies, BodyId) {
    let mut bodies = Bodies::new(&Settings::default()).unwrap();
    let body = bodies.spawn(&Anatomy::from_toml(file).unwrap(), BodyDef::new()).unwrap();
    (bodies, body)
}

#[test]
fn broken_files_name_the_line_and_the_cause() {
    let cases = [
        (format!("{ROOT}{}{}", part("a", "on = 'b'"), part("b", "on = 'a'")), 5, "cycle"),
        (format!("{ROOT}{}", part("a", "on = 'a'")), 5, "cycle"),
        (format!("{ROOT}{}", part("CORE", "on = 'core'")), 4, "duplicate"),
        (format!("{ROOT}{}", part("a", "on = 'core'\nin = 'core'")), 6, "second parent"),
        (format!("{ROOT}{}", part("a", "on = 'croe'")), 5, "did you mean `core`"),
        (format!("{ROOT}{}", part("z", "")), 4, "both roots"),
        (format!("{ROOT}{}{}", part("a", "in = 'core'"), part("b", "on = 'a'")), 9, "an organ"),
        (format!("{ROOT}{}", part("'a b'", "on = 'core'")), 4, "cannot be a name"),
        (format!("{ROOT}reserve_s = nan"), 4, "finite"),
        (format!("{ROOT}reserve = 1"), 4, "did you mean `reserve_s`"),
        (ROOT.replace("'bone'", "'bones'"), 3, "did you mean `bone`"),
        (ROOT.replace("'bone'", "'bone', 'bone'"), 3, "repeats"),
        (ROOT.replace("100", "'big'"), 2, "expected a number"),
        (ROOT.replace("volume_ml = 100\n", ""), 1, "missing key `volume_ml`"),
        (format!("\nversion = 2\n{ROOT}"), 2, "version 2"),
        ("extends = 'clasic'".into(), 1, "did you mean `classic`"),
        ("extends = 'classic'\n[layers.bone.resistance]\nheat = -1".into(), 3, "from 0 to 1000"),
        ("extends = 'human'\ntissue.starvation_per_s = 9".into(), 2, "no effect"),
        (String::new(), 1, "no `[parts]`"),
    ];
    for (file, line, cause) in cases {
        let error = Anatomy::from_toml(&file).unwrap_err();
        assert_eq!(error.location().map(|place| place.line), Some(line), "{error}\n{file}");
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn the_limit_on_parts_is_exact() {
    let file = |parts| {
        ROOT.to_owned()
            + &(1..parts).map(|n| part(&format!("p{n}"), "on = 'core'")).collect::<String>()
    };
    let (bodies, body) = spawn(&file(256));
    assert_eq!(bodies.vitals(body).unwrap().parts, 256);
    assert_eq!(Anatomy::from_toml(file(257)).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn need_is_the_mean_over_the_layers_that_need_oxygen_in_any_order() {
    let [forward, backward] = ["'bone', 'circulatory', 'nerve'", "'nerve', 'circulatory', 'bone'"]
        .map(|layers| {
            spawn(&format!(
                "figures_from = 'classic'\n[layers.nerve]\noxygen_need = 1e-5\n{}",
                ROOT.replace("'bone'", layers)
            ))
        });
    assert_eq!(forward.0.hash(), backward.0.hash());
    let demand = forward.0.vitals(forward.1).unwrap().oxygen_demand;
    assert!((demand - 100.0 * (1e-5 + 2.77e-6) / 2.0).abs() < 1e-15);
}

#[test]
fn an_extension_overrides_only_what_it_names() {
    let (mut bodies, body) = spawn(
        "extends = 'classic'\n[layers.muscle.resistance]\nslash = 0.5\n[parts.heart_2]\nin = 'torso'\n\
         volume_ml = 300\nreserve_s = 3\nlayers = ['circulatory', 'organ']\nheart_bpm = 50",
    );
    let cut = Harm::new(Layer::Muscle, DamageType::Slash, 10.0);
    assert_eq!(
        bodies.hurt(bodies.find_part(body, "head").unwrap(), &[cut], Source::default()),
        Ok(15.0)
    );
    bodies.destroy(bodies.find_part(body, "heart").unwrap()).unwrap();
    (0..300).for_each(|_| bodies.step());
    let vitals = bodies.vitals(body).unwrap();
    assert_eq!((vitals.alive, vitals.parts, vitals.heart_rate), (true, 14, 50.0));
}

#[test]
fn figures_for_the_wrong_model_and_bad_names_or_values_are_refused_at_their_line() {
    for (line, cause) in [
        ("circulation.supply_ratio = 2", "`circulation` is only for"),
        ("physiology.reflex.gian = 2", "did you mean `gain`?"),
        ("physiology.wounds.cut.clot_s = 0", "`physiology.wounds.cut.clot_s` must be from"),
        ("pacing.brain = 0", "`pacing.brain` must be from"),
        ("parts.peg_leg.replaces = ['leg']", "unknown part `leg`"),
        ("figures_from = 'classic'", "remove `figures_from`"),
    ] {
        let error =
            Anatomy::from_toml(format!("extends = 'human'\n{line}")).unwrap_err().to_string();
        assert!(error.starts_with("line 2: ") && error.contains(cause), "{error}");
    }
}
