"""Seeded random evenings, for property tests. Many of the lines are rightly refused."""

NAMES = ("magena", "tobin", "wren")
SKILLS = ("climbing", "deceive")


def random_line(rng, ids, sheet_edits=True):
    who, other = rng.sample(NAMES, 2)
    skill, seed = rng.choice(SKILLS), f"--seed {rng.random()}"
    aid = rng.choice(["", "", "--spend 1", f"--helper {other}"])
    extra = rng.choice(["", "", f"--learn {skill}", "--carry", f"--carry-from {other}", "--dis 2"])
    edit = rng.choice(["--skill climbing=2", "--drop deceive", "--reward-dice 1"])
    some_id = rng.choice(ids) if ids else ""
    group, sides = ["wis -r 2", "-d 5", "fin --task bridge"], "--between magena --between tobin"
    lines = [
        *[f"roll {who} {rng.choice(['fin', 'pwr'])} -r {rng.randint(1, 5)} {aid} {extra} {seed}"]
        * 4,
        *[f"roll {who} -d {rng.randint(4, 6)} {aid} {seed}"] * 3,
        f"roll {who} 3d6!kh2 {seed}",
        f"advance {who} {skill}",
        f"advance {who} {skill} --grant {rng.randint(1, 6)}",
        "bowl add 2",
        "bowl remove",
        *[f"bowl give {who} --by {other}"] * 2,
        f"setback add {who} injured --penalty 1",
        f"setback {rng.choice([f'clear {who} injured', f'waive {who}'])}",
        rng.choice([f"scene set Place{rng.randint(1, 3)} --obstacle Wall -d 5", "scene clear"]),
        rng.choice(["session start", "session end"]),
        f"gear {rng.choice(['add', 'add', 'drop'])} {who} Rope",
        f"gear give {who} rope --by {other}",
        f"favour {rng.choice(['add', 'add', 'settle'])} {who} --from Mayor",
        f"roll {who} wis -r 3 {rng.choice(['--gear rope', '--favour mayor'])} {seed}",
        f"lore {rng.choice(['add', 'set'])} Docks text{rng.randint(1, 3)}",
        rng.choice(["lore remove docks", f"char away {who}", f"char away {who} --back"]),
        f"roll {who} fin {rng.choice(['--open', f'--vs {other}'])} {extra} {seed}",
        f"roll {who} pwr --task {rng.choice(['bridge', 'duel'])} {aid} {seed}",
        f"roll {rng.choice(['--party', f'{who},{other}'])} {rng.choice(group)} {seed}",
        rng.choice(["task add Bridge --needs 6 --rolls 4", f"task add duel --needs 5 {sides}"]),
        rng.choice(["task tick bridge 2", "task tick bridge -1", "task close duel"]),
        f"excess {who} {rng.choice(['', '1'])} -m time",
        "undo",
        *[f"undo {some_id}"] * 2,
        f"amend {some_id} {rng.choice(['-r 5', '-r 1', '-d 6', '--adv 1', '--spend 0'])}",
        f"amend {some_id} {rng.choice(['--adv 2', '--carry', f'--vs {other}', '--task bridge'])}",
    ]
    if sheet_edits:
        lines += [
            f"char set {who} --fin {rng.randint(0, 2)}",
            f"char set {who} {edit}",
        ]
    return rng.choice(lines)


def set_up(table):
    table.sat("init")
    for name in NAMES:
        table.sat(f"char add {name} --fin 1 --skill climbing=1")
    table.sat("bowl add 4")


def play(table, rng, steps, sheet_edits=True):
    """Returns the lines that were recorded."""
    ids = [record["id"] for record in table.data()["history"][len(NAMES) :]]
    played = []
    for _ in range(steps):
        line = random_line(rng, ids[-8:], sheet_edits)
        before = table.path.read_bytes()
        result = table.run(line)
        if result.code == 0:
            played.append(line)
            ids.append(table.text().rpartition('\n[[history]]\nid = "')[2][:8])
        else:
            assert result.err and table.path.read_bytes() == before
    return played
