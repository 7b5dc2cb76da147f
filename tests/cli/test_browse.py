import json


def test_search_forgives_typos(trainhelp_command):
    results = json.loads(
        trainhelp_command("search", "--json", "linaer", "layer", "in_features", "mismatch")[1]
    )
    assert "linear-in-features-mismatch" in [result["id"] for result in results["results"][:3]]


def test_search_admits_to_finding_nothing(trainhelp_command):
    assert trainhelp_command("search", "zzxqy'; DROP TABLE--qq")[0] == 0
    assert "No case matches" in trainhelp_command("search", "zzxqy")[1]


def test_show_reads_well_without_values(trainhelp_command):
    code, output, _ = trainhelp_command("show", "linear-in-features-mismatch")
    assert code == 0
    assert "in_features=x.shape[-1]" in output
    assert "When this is wrong" in output


def test_show_suggests_the_nearest_id(trainhelp_command):
    code, _, errors = trainhelp_command("show", "linear-in-feature-mismatch")
    assert code == 2
    assert "did you mean linear-in-features-mismatch?" in errors
    assert "try trainhelp search" in trainhelp_command("show", "nope")[2]
