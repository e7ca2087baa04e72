import pytest

from benchside.kinds.smear.settings import SpecimenRules


@pytest.mark.parametrize(
    ("pattern", "path", "name"),
    [
        (None, "c1.jpg", None),
        (None, "P7/c1.jpg", "P7"),
        (None, "2027-01-02/PA/c1.jpg", "2027-01-02/PA"),
        (None, "/c1", None),
        (None, "/scope1/c1", None),
        ("([^/]+)/", "/scope1/c1", None),
        ("^([^/]+)/", "P7/slide2/c1.jpg", "P7"),
        (r"^(\d{4})/(\d{4})/", "2027/0412/c1", "2027-0412"),
        (r"\d\d-\d{4}", "today/27-0412_c1.jpg", "27-0412"),
        (r"\d\d-\d{4}", "today/PB/c1.jpg", "today/PB"),
        ("x*", "P7/c1.jpg", "P7"),
    ],
)
def test_the_name_is_the_pattern_match_or_else_the_directory_path(pattern, path, name):
    assert SpecimenRules(name_pattern=pattern).extract_name(path) == name


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"name_pattern": "(P"}, "name_pattern is no regular expression: missing"),
        ({"counted_apart": ("blast",)}, "blast cannot both"),
        ({"reference_ranges": {"neutrophils": (40, 75)}}, "neutrophils is no usual class"),
        ({"reference_ranges": {"neutrophil": (75, 40)}}, "neutrophil needs .lowest, highest"),
    ],
)
def test_an_invalid_rule_is_rejected(rules, cause):
    with pytest.raises(ValueError, match=cause):
        SpecimenRules(**rules)
