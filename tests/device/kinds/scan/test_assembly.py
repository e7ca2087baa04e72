"""Held files become studies: each of one patient, complete, and answered once."""

import hashlib
import sqlite3
from functools import cache, partial
from unittest import mock

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from pydicom.uid import generate_uid

from benchside.errors import InputRejectedError
from benchside.imaging.limits import DEFAULT_LIMITS
from benchside.journal import images
from benchside.journal.images import InputRecord, ResultRecord
from benchside.journal.schema import migrate_schema
from benchside.kinds.scan.lesions import build_scan_answer
from benchside.kinds.scan.spec import DEFAULT_VOLUME_OPTIONS
from benchside.kinds.scan.studies import dicom_assembly, store
from benchside.kinds.scan.studies.assembly import assemble_studies
from benchside.kinds.scan.studies.messages import (
    AssembledStudy,
    AssemblyRequest,
    LateParts,
    RetryLater,
    StandaloneFile,
    StudyPart,
)
from benchside.kinds.scan.volumes.diffusion import read_diffusion_study
from benchside.results import Answer, Lesion, ModelVersion, encode_result, make_rejected_answer, make_result
from tests.phantoms import make_grid, make_head
from tests.scanners import (
    LEFT,
    RIGHT,
    RULES,
    make_b0,
    make_dicom_series,
    make_dicom_study,
    make_dicomdir,
    make_threshold_network,
    rewrite_dicom,
)

STUDY = make_dicom_study()
TRACE, OTHER_TRACE = (make_head(lesion=lesion)[0] for lesion in (LEFT, RIGHT))
ADC, OTHER_ADC = (make_head("adc", lesion=lesion)[0].to_bytes() for lesion in (LEFT, RIGHT))
T1, DIFFUSION = ({name: data for name, data in STUDY.items() if name.startswith(key)} for key in ("s2", "s5"))
STUDY_MISSING_A_SLICE = {name: data for name, data in STUDY.items() if name != "s5-0030"}


@cache
def analyse_data(data):
    try:
        study = read_diffusion_study(data, DEFAULT_VOLUME_OPTIONS, DEFAULT_LIMITS)
        return build_scan_answer(study, RULES, make_threshold_network())
    except InputRejectedError as rejection:
        return make_rejected_answer(rejection.reason, rejection.message)


@pytest.fixture(autouse=True, scope="module")
def cache_parsed_headers():
    """Every run of the assembly parses the same few files again, which would take most of the time."""
    with mock.patch.object(dicom_assembly, "read_instance", cache(dicom_assembly.read_instance)):
        yield


class Appliance:
    """Runs the assembly on a journal in memory, and applies its decisions as the daemon does."""

    def __init__(self):
        self.db = sqlite3.connect(":memory:")
        migrate_schema(self.db)
        self.contents, self.records, self.held_ids, self.answers = {}, {}, [], {}
        self.now = 0

    def _store_record(self, path, data):
        specimen, _, _ = path.partition("/")
        record = InputRecord(
            intake="mqtt",
            model="dwi",
            specimen=specimen,
            name=path.rpartition("/")[2],
            source=path,
            sha256=hashlib.sha256(data).hexdigest(),
            size=len(data),
            received=0,
            monotonic_time=self.now,
            id=len(self.records) + 1,
        )
        images.insert_images(self.db, [record])
        self.contents[record.id], self.records[record.id] = data, record
        return record

    def receive_files(self, files, directory="ward"):
        for name, data in files.items() if isinstance(files, dict) else files:
            self.held_ids.append(self._store_record(f"{directory}/{name}" if directory else name, data).id)
        return self

    def compute_decisions(self, wait_s=1, **part_fields):
        self.now += wait_s
        parts = [
            StudyPart(
                *(record.id, "dwi", record.source.rpartition("/")[0], record.name),
                *(self.now - record.monotonic_time, record.specimen),
                **part_fields,
            )
            for record in map(self.records.get, self.held_ids)
        ]
        request = AssemblyRequest(
            data_directory="",
            parts=parts,
            rules={"dwi": RULES},
            limits=DEFAULT_LIMITS,
            timeout_s=60,
            now=self.now,
            secret="key",
        )
        return list(
            assemble_studies(
                request, store.StudyStore(self.contents.get, partial(store.find_studies, self.db))
            )
        )

    def apply_decisions(self, wait_s=60):
        """Return the new answers, each with the paths of the held files that it is for."""
        outcomes = []
        for decision in self.compute_decisions(wait_s):
            if isinstance(decision, RetryLater):
                continue
            if isinstance(decision, StandaloneFile):
                part_ids, record = [decision.part_id, *decision.attached_ids], self.records[decision.part_id]
            elif isinstance(decision, AssembledStudy):
                part_ids = decision.part_ids
                record = self._store_record(self.records[part_ids[0]].source, decision.data)
            else:
                part_ids, record = decision.part_ids, self.records[decision.parent_id]
            for part_id in part_ids:
                self.held_ids.remove(part_id)
                if part_id != record.id:
                    images.attach_part(self.db, part_id, record.id)
            if not isinstance(decision, LateParts):
                self._record_answer(record, decision)
                outcomes.append(
                    (self.answers[record.id], [self.records[part_id].source for part_id in part_ids])
                )
        return outcomes

    def _record_answer(self, record, decision):
        if decision.study_key:
            store.record_study(self.db, record.id, decision.study_key, getattr(decision, "revises_id", None))
        answer = self.answers[record.id] = analyse_data(self.contents[record.id])
        result = make_result(
            answer,
            image_id=record.name,
            source=record.source,
            specimen=record.specimen,
            sha256=record.sha256,
            model=ModelVersion("dwi", "1"),
            received=0,
            queue_s=0,
            inference_s=0,
            total_s=0,
        )
        images.insert_results(self.db, [ResultRecord(record, result, encode_result(result))])

    def send_files(self, files, directory="ward", wait_s=60):
        """Return the side, or else the reason, of each new answer."""
        outcomes = self.receive_files(files, directory).apply_decisions(wait_s)
        return [answer.reason or answer.lesion.side for answer, _ in outcomes]

    def list_keys(self):
        return [key for (key,) in self.db.execute("SELECT key FROM studies ORDER BY image_id")]


def take_files(files, start, stop=None):
    return dict(list(files.items())[start:stop])


@pytest.mark.parametrize(
    ("files", "wait_s"),
    [
        (STUDY_MISSING_A_SLICE, 60),
        (take_files(DIFFUSION, 0, 20), 60),
        (take_files(DIFFUSION, 20, 32), 60),
        (T1, 20),
        ({"dwi.nii": TRACE.to_bytes()[:5000], "dwi.json": b"{}"}, 60),
        ({"adc.nii": TRACE.to_bytes(), "adc.json": b"{}"}, 20),
    ],
    ids=["a gap", "only its b0", "half a brain", "no diffusion series", "half a file", "no trace"],
)
def test_a_possibly_incomplete_study_is_waited_for_and_then_analysed(files, wait_s):
    appliance = Appliance().receive_files(files)
    assert appliance.compute_decisions() == [RetryLater(wait_s - 1)]
    ((_, paths),) = appliance.apply_decisions(wait_s - 1)
    assert sorted(paths) == sorted(f"ward/{name}" for name in files)


def test_a_slow_sender_and_files_still_being_written_are_waited_for():
    appliance = Appliance().receive_files(T1)
    appliance.now += 2
    assert appliance.receive_files(DIFFUSION).compute_decisions() == [RetryLater(5)]
    assert appliance.compute_decisions(0, more_expected=True) == [RetryLater(59)]


def test_late_files_revise_a_study_only_if_the_model_reads_them():
    appliance = Appliance()
    assert appliance.send_files(STUDY_MISSING_A_SLICE) == ["incomplete_study"]
    assert appliance.send_files({"last": STUDY["s5-0030"]}) == ["left"]
    assert appliance.send_files(T1, wait_s=1) == appliance.held_ids == []
    aborted_repeat = make_dicom_series([TRACE], b_values=[1000], number=6)
    for start, stop in ((0, 1), (1, 12)):
        assert (
            appliance.send_files(take_files(aborted_repeat, start, stop), wait_s=1)
            == appliance.held_ids
            == []
        )
    assert len(set(appliance.list_keys())) == 1


def test_a_completed_slice_replaces_its_zero_filled_version():
    appliance, blank = Appliance(), STUDY["s5-0030"][:-2000].ljust(len(STUDY["s5-0030"]), b"\0")
    appliance.send_files(DIFFUSION | {"s5-0030": blank})
    (revised,) = appliance.receive_files({"last": STUDY["s5-0030"]}).compute_decisions()
    assert revised.revises_id is not None
    assert revised.data == Appliance().receive_files(DIFFUSION).compute_decisions()[0].data


@pytest.mark.parametrize("are_files_deleted", [False, True], ids=["stored", "after retention"])
def test_a_few_resent_files_give_no_result_and_a_resent_study_gives_a_new_one(are_files_deleted):
    appliance = Appliance()
    appliance.send_files(STUDY)
    if are_files_deleted:
        appliance.contents.clear()
    assert appliance.receive_files(take_files(DIFFUSION, 30, 33)).compute_decisions() == [RetryLater(59)]
    assert appliance.apply_decisions() == appliance.held_ids == []
    assert appliance.send_files(take_files(DIFFUSION, 33, 36)) == []
    assert appliance.send_files(DIFFUSION) == ["left"]
    assert len(set(appliance.list_keys())) == 1


def test_late_files_join_a_study_under_the_key_of_release_0_2():
    appliance = Appliance()
    appliance.send_files(STUDY_MISSING_A_SLICE)
    legacy_key = hashlib.sha256(f"dwi/{generate_uid(entropy_srcs=['1'])}".encode()).hexdigest()
    appliance.db.execute("UPDATE studies SET key = ?", (legacy_key,))
    assert appliance.send_files({"last": STUDY["s5-0030"]}) == ["left"]


def test_the_next_patient_with_the_same_headers_in_the_same_directory_is_another_study():
    appliance = Appliance()
    first, second = (
        make_dicom_series([trace], b_values=[1000], PatientID="ANON") for trace in (TRACE, OTHER_TRACE)
    )
    assert appliance.send_files(first) + appliance.send_files(second) == ["left", "right"]
    assert len(set(appliance.list_keys())) == 2
    assert Appliance().send_files([*first.items(), *second.items()]) == ["ambiguous_study"]


@pytest.mark.parametrize(
    ("patient_id", "study", "expected"),
    [("C", "1", ["left"]), ("D", "1", ["not_an_image", "left"]), ("C", "2", ["not_an_image", "left"])],
)
def test_a_dicomdir_joins_only_the_study_that_it_lists(patient_id, study, expected):
    files = {"DICOMDIR": make_dicomdir(patient_id, study)} | make_dicom_series(
        [TRACE], b_values=[1000], PatientID="C"
    )
    assert sorted(Appliance().send_files(files)) == sorted(expected)


def test_a_damaged_file_is_answered_separately():
    assert Appliance().send_files({"bad": STUDY["s5-0001"][:200], **DIFFUSION})[1:] == ["left"]


def test_files_with_uids_of_their_own_are_one_study():
    def replace_uids(dataset, index):
        dataset.StudyInstanceUID, dataset.SeriesInstanceUID = f"1.2.{index}", f"1.3.{index}"

    appliance, files = Appliance(), rewrite_dicom(DIFFUSION, replace_uids)
    assert appliance.send_files(take_files(files, 0, 30)) == ["incomplete_study"]
    assert appliance.send_files(take_files(files, 30)) == ["left"]


@cache
def make_two_patients(difference):
    """Return the (path, data) pairs of a left and a right infarct, whose exports differ only as described."""
    directories, tags = {
        "PatientID": (["ward"] * 2, [{"PatientID": "C"}, {"PatientID": "D"}]),
        "birth date": (
            ["ward"] * 2,
            [{"StudyInstanceUID": "", "PatientBirthDate": f"19{year}0101"} for year in (50, 60)],
        ),
        "specimen": (["C", "D"], [{"PatientID": "ANON"}] * 2),
        "specimen and series": (["C", "D"], [{"PatientID": "7", "number": number} for number in (5, 6)]),
        "directory and series": (
            ["ward/C", "ward/D"],
            [{"PatientID": "ANON", "number": number} for number in (5, 6)],
        ),
    }[difference]
    return [
        (f"{directory}/{side}-{name}", data)
        for side, lesion, directory, patient_tags in zip(
            ("left", "right"), (LEFT, RIGHT), directories, tags, strict=True
        )
        for name, data in make_dicom_series(
            [make_b0(lesion), make_head(lesion=lesion)[0]], b_values=[0, 1000], **patient_tags
        ).items()
    ]


@st.composite
def draw_bursts(draw):
    """Draw lists of indices into `make_two_patients`: any subset, repeats, order and pauses."""
    rng, indices = draw(st.randoms(use_true_random=True)), []
    for offset in (0, 40):
        low, high = draw(st.just((0, 20)) | st.tuples(st.integers(0, 9), st.integers(10, 20)))
        lost = draw(st.just(()) | st.sets(st.integers(0, 39), max_size=2) | st.just(range(20)))
        indices += [offset + index for index in range(40) if low <= index % 20 < high and index not in lost]
    indices += rng.choices(indices or [0], k=draw(st.integers(0, 8)))
    order = draw(
        st.sampled_from([lambda _: rng.random(), lambda index: index % 20, lambda index: index % 40])
    )
    indices.sort(key=order, reverse=draw(st.booleans()))
    cuts = sorted(rng.choices(range(len(indices) + 1), k=draw(st.integers(0, 2))))
    return [indices[start:stop] for start, stop in zip([0, *cuts], [*cuts, None], strict=True)]


@pytest.mark.slow
@settings(max_examples=20, deadline=None, derandomize=True, phases=[Phase.generate])
@given(
    st.sampled_from(["PatientID", "birth date", "specimen", "specimen and series", "directory and series"]),
    draw_bursts(),
)
def test_any_delivery_of_two_patients_files_gives_each_the_whole_answer_or_no_ok(difference, bursts):
    files, appliance, last_answers = make_two_patients(difference), Appliance(), {}
    for burst in bursts:
        for answer, paths in appliance.receive_files(
            [files[index] for index in burst], None
        ).apply_decisions():
            (side,) = {path.rpartition("/")[2].partition("-")[0] for path in paths}
            last_answers[side] = answer
            if answer.status == "ok":
                whole = analyse_data({"left": TRACE, "right": OTHER_TRACE}[side].to_bytes())
                assert (answer.lesion.side, answer.lesion.ml) == (
                    side,
                    pytest.approx(whole.lesion.ml, rel=0.05),
                )
    assert not appliance.held_ids
    for side, offset in (("left", 0), ("right", 40)):
        if set(range(offset, offset + 40)) <= {index for burst in bursts for index in burst}:
            assert last_answers[side].status == "ok"


def send_nifti_files(appliance, *files, wait_s=1):
    """Return the side of each new answer, and whether it used an ADC map."""
    return [
        (answer.lesion.side, answer.used_adc)
        for answer, _ in appliance.receive_files(files).apply_decisions(wait_s)
    ]


def test_a_late_adc_map_joins_by_name_only_within_a_time_limit():
    for delay_s, expected in ((100, []), (86_400, ["wrong_kind"])):
        appliance = Appliance()
        appliance.send_files({"p1_dwi.nii": TRACE.to_bytes()})
        appliance.now += delay_s
        (decision,) = appliance.receive_files({"p1_adc.nii": ADC, "p1_adc.json": b"{}"}).compute_decisions(20)
        assert decision == (StandaloneFile(2, None, [3]) if expected else LateParts([2, 3], 1))


def test_a_late_adc_map_is_not_used_for_the_next_patient_with_the_same_names():
    first, second = (("dwi.nii", trace.to_bytes()) for trace in (TRACE, OTHER_TRACE))
    late_adc, own_adc = ("adc.nii", ADC), ("adc.nii", OTHER_ADC)
    grid = make_grid(tilt_degrees=5)
    tilted = [
        (f"{name}.nii", make_head(name, lesion=RIGHT, voxel_grid=grid)[0].to_bytes())
        for name in ("adc", "dwi")
    ]
    for files, used_adc in [
        ([late_adc, second], False),
        ([second, late_adc], False),
        ([late_adc, second, own_adc], True),
        (tilted, True),
    ]:
        appliance = Appliance()
        assert send_nifti_files(appliance, first) == [("left", False)]
        assert send_nifti_files(appliance, *files) == [("right", used_adc)]
    assert send_nifti_files(Appliance(), first, late_adc, second) == [("left", False), ("right", False)]
    assert send_nifti_files(Appliance(), first, late_adc, second, own_adc) == [
        ("left", True),
        ("right", True),
    ]


def test_two_scans_with_one_name_are_two_studies_but_a_partial_copy_is_not():
    left_scan, right_scan = TRACE.to_bytes(), OTHER_TRACE.to_bytes()
    files = [("dwi.nii", data) for data in (right_scan, left_scan[:5000], left_scan, left_scan)]
    decisions = Appliance().receive_files(files).compute_decisions()
    assert [(decision.part_id, decision.attached_ids) for decision in decisions] == [(1, []), (4, [2, 3])]


@pytest.mark.parametrize("names", [("李_dwi.nii", "王_adc.nii"), ("p_t1_dwi.nii", "p_t2_adc.nii")])
def test_names_that_differ_in_more_than_the_modality_are_not_one_study(names):
    decisions = Appliance().receive_files(dict.fromkeys(names, TRACE.to_bytes())).compute_decisions(20)
    assert [(decision.part_id, decision.attached_ids) for decision in decisions] == [(1, []), (2, [])]


@pytest.mark.parametrize("status", ["ok", "uncertain"])
@pytest.mark.parametrize(
    ("change", "is_same"),
    [({"ml": 21}, True), ({"ml": 25}, False), ({"side": "both"}, False), ({"status": "rejected"}, False)],
)
def test_late_files_give_a_correction_only_if_the_finding_changes(status, change, is_same):
    def make_answer(status=status, ml=20, side="left"):
        return Answer(
            status=status, label="lesion_visible", lesion=Lesion(ml=ml, side=side, foci=[], mask=b"")
        )

    assert store.is_same_finding(make_answer(), make_answer(**change)) == is_same
