import pytest

from benchside.errors import DataError
from benchside_training.datasets.reading import read_dataset
from tests.training.synthetic_images import draw_disc, save_image


def write_images(directory, *names):
    for name in names:
        save_image(directory / name, draw_disc())
    return directory


def to_rows(data):
    return [
        (sample.path.relative_to(data.root).as_posix(), sample.label, sample.patient)
        for sample in data.samples
    ]


@pytest.mark.parametrize(
    "table",
    [
        "path,label,patient\nin/a.png,blast,007\nin/b.png,other,008\n",
        "\ufeffPath;Label;Patient ID\r\nin\\a.png;blast;007\r\n\r\nin\\b.png; other ;008\r\n",
        "May\n\nfile\tclass\tsubject\nin/a.png\tblast\t007\nin/b.png\tother\t008\nin/a.png\tblast\t007\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, table):
    write_images(tmp_path, "in/a.png", "in/b.png")
    (tmp_path / "Labels.CSV").write_text(table, encoding="utf-8", newline="")
    data = read_dataset(tmp_path)
    assert to_rows(data) == [("in/a.png", "blast", "007"), ("in/b.png", "other", "008")]
    assert data.warnings == ()


def test_a_difference_in_case_makes_no_new_label_or_patient(tmp_path):
    write_images(tmp_path, "a.png", "b.png", "c.png")
    (tmp_path / "labels.csv").write_text(
        "path,label,patient\na.png,blast,H3\nb.png,Blast,h3\nc.png,blast,H3\n"
    )
    assert {row[1:] for row in to_rows(read_dataset(tmp_path))} == {("blast", "H3")}


def test_other_columns_come_from_the_table_and_from_the_patients_table(tmp_path):
    write_images(tmp_path, "a.png")
    (tmp_path / "mine.csv").write_text("path,label,patient,scanner\na.png,blast,p1,DM96\n")
    (tmp_path / "patients.csv").write_text("patient,sex\nP1,F\n")
    assert read_dataset(tmp_path / "mine.csv").samples[0].columns == {"scanner": "DM96", "sex": "F"}


@pytest.mark.parametrize(
    ("body", "expected_message"),
    [
        ("a.png,blast,1\ngone.png,blast,1\n", "line 3: there is no file .*gone.png"),
        ("a.png,blast,1\na.png,other,1\n", "line 3: a.png is listed before"),
        ("a.png,,1\n", "line 2: 'label' has no value"),
    ],
)
def test_a_bad_row_is_named_by_its_line(tmp_path, body, expected_message):
    write_images(tmp_path, "a.png")
    (tmp_path / "labels.csv").write_text("path,label,patient\n" + body)
    with pytest.raises(DataError, match=expected_message):
        read_dataset(tmp_path)


def test_class_directories_skip_hidden_files_and_warn_that_patients_are_unknown(tmp_path):
    write_images(tmp_path, "blast/a.JPG", "blast/._a.jpg", "other/b.png", "other/@eaDir/b.png", "stray.png")
    data = read_dataset(tmp_path)
    assert to_rows(data) == [("blast/a.JPG", "blast", ""), ("other/b.png", "other", "")]
    assert "no patient ids" in data.warnings[0]
    assert "stray.png" in data.warnings[1]


def test_directories_may_name_the_partition_and_the_patient(tmp_path):
    data = read_dataset(write_images(tmp_path, "Train/blast/p1/a.png", "test/other/p2/b.png"))
    assert [(sample.label, sample.patient, sample.columns["partition"]) for sample in data.samples] == [
        ("blast", "p1", "train"),
        ("other", "p2", "test"),
    ]


def test_cnmc_gives_the_patient_in_the_file_name(tmp_path):
    names = "fold_0/all/UID_11_10_1_all.bmp", "fold_0/hem/UID_H3_1_2_hem.bmp", "fold_1/hem/UID_h3_7_1_hem.bmp"
    assert [row[1:] for row in to_rows(read_dataset(write_images(tmp_path, *names)))] == [
        ("all", "11"),
        ("hem", "H3"),
        ("hem", "H3"),
    ]


def test_images_without_labels_are_rejected(tmp_path):
    with pytest.raises(DataError, match=r"no labels\.csv and no image"):
        read_dataset(tmp_path)
    with pytest.raises(DataError, match="images but no labels"):
        read_dataset(write_images(tmp_path, "a.png"))


def write_class_directories(root, top_level_names, inner=("EOSINOPHIL", "MONOCYTE")):
    for index, (top, name) in enumerate((top, name) for top in top_level_names for name in inner):
        save_image(root / top / name / f"{index}.png", draw_disc(seed=index))
    return root


@pytest.mark.parametrize("wrapper", ["", "dataset2-master/images"])
@pytest.mark.parametrize(
    "top_level_names", [("TRAIN", "TEST", "TEST_SIMPLE"), ("Training Set", "seg_test", "testData")]
)
def test_train_and_test_directories_are_not_classes(tmp_path, wrapper, top_level_names):
    write_class_directories(tmp_path / wrapper, top_level_names)
    data = read_dataset(tmp_path)
    assert data.labels == ("EOSINOPHIL", "MONOCYTE")
    assert sorted(sample.columns["partition"] for sample in data.samples) == ["test"] * 4 + ["train"] * 2


def test_two_kinds_of_image_are_not_treated_as_classes_but_numbered_patients_are_patients(tmp_path):
    with pytest.raises(DataError, match="Original and Segmented each hold eosinophil, monocyte"):
        read_dataset(write_class_directories(tmp_path / "kinds", ("Original", "Segmented")))
    assert read_dataset(write_class_directories(tmp_path / "people", ("a", "b"), ("P1", "P2"))).labels == (
        "a",
        "b",
    )


def test_c_nmcs_validation_table_gives_real_patients(tmp_path):
    for index in (1, 2):
        save_image(tmp_path / f"prelim_data/{index}.bmp", draw_disc(seed=index))
    table = tmp_path / "prelim_data_labels.csv"
    table.write_text(
        "Patient_ID,new_names,labels\nUID_57_29_1_all.bmp,1.bmp,1\nUID_H34_8_2_hem.bmp,2.bmp,0\n"
    )
    assert [(sample.label, sample.patient) for sample in read_dataset(table).samples] == [
        ("all", "57"),
        ("hem", "H34"),
    ]
