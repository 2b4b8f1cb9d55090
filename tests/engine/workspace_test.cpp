// Each lab keeps its work, and a teacher's restrictions hold.
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/image/raster.hpp"
#include "core/random.hpp"
#include "tests/engine/rig.hpp"
#include "web/scene/common_params.hpp"
#include "web/session/content_names.hpp"
#include "web/session/saved_state.hpp"

using namespace svdlab;
using Catch::Matchers::ContainsSubstring;

namespace {

constexpr const char* kStrokes = "strokes=brush,256,8,ffffff,3,4";
constexpr const char* kMissingName = "upload-0123456789abcdef";
constexpr const char* kOtherName = "upload-fedcba9876543210";

class EditorFixture : public SceneEditor {
 public:
  explicit EditorFixture(const std::string& link) : SceneEditor(all_labs()) {
    REQUIRE(load_link(edits(link), edits(link)));
    clear_history();
  }

  Checked<void> apply_as_student(const std::string& text) {
    return apply_assignments(edits(text), Origin::kStudent, kOwnStep);
  }

  std::string format_scene() const {
    std::vector<std::string> pairs;
    for (const auto& [key, value] : get_scene().changes()) pairs.emplace_back(key).append("=").append(value);
    return join(pairs, " ");
  }
};

Bytes make_raster() { return encode(Raster{{{3, 2}, 1}, {255, 0, 0, 0, 51, 0}}); }

void fail_loads(Rig& rig) {
  rig.update();
  for (const std::string& name : rig.session.jobs().take_loads())
    rig.session.jobs().fail_data(name, "Missing.");
  rig.update();
}

}  // namespace

TEST_CASE("each lab keeps its own scene, and the two picture labs share the picture") {
  EditorFixture editor(std::string("source=blank rank=3 ") + kStrokes);
  REQUIRE(editor.apply_as_student("lab=matrix"));
  CHECK(editor.format_scene() == "lab=matrix");
  REQUIRE(editor.apply_as_student("matrix=1,2;3,4 rank=1"));
  REQUIRE(editor.apply_as_student("lab=dictionary"));
  CHECK(editor.format_scene() == std::string("lab=dictionary source=blank ") + kStrokes);
  REQUIRE(editor.apply_as_student("rotate=5 atoms=9"));
  REQUIRE(editor.apply_as_student("lab=matrix"));
  CHECK(editor.format_scene() == "lab=matrix matrix=1,2;3,4 rank=1");
  REQUIRE(editor.apply_as_student("lab=image"));
  CHECK(editor.format_scene() == std::string("rank=3 rotate=5 source=blank ") + kStrokes);
}

TEST_CASE("Reset stays in the open lab") {
  EditorFixture editor("lab=pca count=9");
  REQUIRE(editor.apply_as_student("count=20"));
  REQUIRE(editor.apply_as_student("lab=image rank=3"));
  editor.reset();
  CHECK(editor.format_scene().empty());
  CHECK(editor.is_at_start());
  REQUIRE(editor.apply_as_student("lab=pca"));
  CHECK(editor.format_scene() == "count=20 lab=pca");
  editor.reset();
  CHECK(editor.format_scene() == "count=9 lab=pca");
}

TEST_CASE("Reset in another lab restores the link's values of the shared settings") {
  EditorFixture editor("source=ring rotate=5 controls=rank,rotate");
  REQUIRE(editor.apply_as_student("lab=dictionary rotate=9"));
  editor.reset();
  CHECK(editor.format_scene() == "controls=rank,rotate lab=dictionary rotate=5 source=ring");
}

TEST_CASE("settings do not leak into new data or another task") {
  EditorFixture editor("source=dots threshold=true");
  REQUIRE(editor.apply_as_student(std::string("layers-off=2 rank=4 ") + kStrokes));
  REQUIRE(editor.open_upload(kOtherName, Origin::kStudent));
  CHECK(editor.format_scene() == std::string("rank=4 source=") + kOtherName);
  REQUIRE(editor.apply_as_student("source=dots"));
  CHECK(editor.format_scene() == "rank=4 source=dots threshold=true");

  EditorFixture dictionary("lab=dictionary noise=gaussian");
  REQUIRE(dictionary.apply_as_student("pause=2 atoms=16"));
  REQUIRE(dictionary.apply_as_student("task=inpaint"));
  CHECK(dictionary.format_scene() == "lab=dictionary task=inpaint");
  REQUIRE(dictionary.apply_as_student("task=denoise"));
  CHECK(dictionary.format_scene() == "lab=dictionary noise=gaussian");
}

TEST_CASE("inpainting leaves the image lab's noise alone, and it returns afterwards") {
  EditorFixture editor("source=dots");
  for (const char* change : {"noise=specks", "lab=dictionary", "task=inpaint"})
    REQUIRE(editor.apply_as_student(change));
  CHECK(editor.format_scene() == "lab=dictionary source=dots task=inpaint");
  CHECK(editor.get_workspace().scenes[0].changes() == edits("noise=specks source=dots"));
  REQUIRE(editor.apply_as_student("task=denoise"));
  CHECK(editor.format_scene() == "lab=dictionary noise=specks source=dots");
}

TEST_CASE("a lock binds a student, and not the host") {
  EditorFixture editor(
      "source=ring layers-off=2 lock=view,layers-off,rotate views=compare,wipe labs=image,dictionary");
  const Workspace before = editor.get_workspace();
  for (const char* change :
       {"view=wipe", "layers-off=", "lab=dictionary rotate=3", "lab=pca", "lock=none", "views=all"}) {
    CAPTURE(change);
    CHECK_FALSE(editor.apply_as_student(change));
    CHECK(editor.get_workspace() == before);
  }
  REQUIRE(editor.apply_as_student("source=disc"));
  CHECK_THAT(editor.format_scene(), ContainsSubstring("layers-off=2"));
  CHECK(editor.apply_assignments(edits("view=factors rotate=3"), Origin::kHost, kOwnStep));
  editor.undo();
  editor.reset();
  CHECK_THAT(editor.format_scene(), ContainsSubstring("rotate=3 source=ring view=factors"));
}

TEST_CASE("an experiment file that a student opens cannot loosen the link's restrictions") {
  EditorFixture editor("source=ring rank=2 lock=rank");
  CHECK_THAT(editor.load_experiment(edits("source=disc rank=5"), Origin::kStudent).error_or(""),
             ContainsSubstring("“Rank k” is locked"));
  REQUIRE(editor.load_experiment(edits("source=disc rank=2 lock=seed views=none"), Origin::kStudent));
  CHECK(editor.format_scene() == "lock=rank rank=2 source=disc views=none");
  REQUIRE(editor.load_experiment(edits("source=dots rank=2"), Origin::kStudent));
  CHECK(editor.format_scene() == "lock=rank rank=2 source=dots");
}

TEST_CASE("an experiment file opens no hidden view, and leaves the link's lab available") {
  EditorFixture editor("lab=pca labs=image");
  REQUIRE(editor.apply_assignments(edits("lab=image views=compare"), Origin::kHost, kOwnStep));
  CHECK_FALSE(editor.load_experiment(edits("view=factors"), Origin::kStudent));
  REQUIRE(editor.load_experiment(edits("source=disc"), Origin::kStudent));
  CHECK(editor.apply_as_student("lab=pca"));
}

TEST_CASE("undo never separates an edited copy from the name of its file") {
  const std::string source = std::string("source=") + kOtherName + "_matrix";
  EditorFixture editor("lab=matrix");
  REQUIRE(editor.apply_as_student(source + " matrix=7,8"));
  REQUIRE(editor.apply_assignments(edits("source=shear lock=source"), Origin::kHost, kOwnStep));
  editor.undo();
  CHECK(editor.format_scene() == "lab=matrix lock=source source=shear");
}

TEST_CASE("a wrong replacement of a missing upload can be undone, also under a lock") {
  EditorFixture editor(std::string("lock=all source=") + kMissingName);
  REQUIRE(editor.replace_upload(kMissingName, kOtherName));
  editor.undo();
  CHECK_THAT(editor.format_scene(), ContainsSubstring(kMissingName));
  REQUIRE(editor.replace_upload(kMissingName, "upload-1111111111111111"));
  editor.reset();
  CHECK(editor.format_scene() == "lock=all source=upload-1111111111111111");
}

TEST_CASE("a scene whose upload is missing stays whole, with no results, until a file replaces it") {
  Rig rig;
  rig.finish();
  const std::string link =
      std::string("pins=source=") + kMissingName + " rank=1 source=" + kMissingName + " " + kStrokes;
  REQUIRE(rig.session.load_link(edits(link), edits(link)));
  fail_loads(rig);
  CHECK(rig.session.scene().changes() == edits(link));
  CHECK(rig.session.lacks_upload());
  CHECK(rig.session.model().stage().figures.empty());

  if (GENERATE(true, false)) {
    REQUIRE(rig.session.open_upload("upload-1111111111111111", make_raster(), Origin::kStudent));
    rig.update();
    rig.finish();
  }
  const bool has_same_name = GENERATE(true, false);
  const std::string name = has_same_name ? kMissingName : kOtherName;
  REQUIRE(rig.session.open_upload(name, make_raster(), Origin::kStudent));
  CHECK(rig.session.notice.empty() == has_same_name);
  rig.update();
  CHECK(rig.report()["width"] == 3);
  CHECK_FALSE(rig.session.has_failed());
  CHECK(rig.session.scene().changes() == rename_upload(edits(link), kMissingName, name));
  CHECK(rig.session.get_editor().is_at_start());
}

TEST_CASE("the name of the arrays file changes with the scene, and not with a preference") {
  const auto get_name = [](const char* link) {
    const EditorFixture editor(link);
    return make_arrays_name(editor.get_scene(), editor.get_catalog().get_params(0));
  };
  CHECK(get_name("rank=3") != get_name("rank=4"));
  CHECK(get_name("rank=3") == get_name("rank=3 tool=brush theme=dark"));
}

TEST_CASE("no sequence of a student's actions loses work or loosens a restriction") {
  constexpr std::array kLinks{"source=ring rank=2", "lab=pca lock=all",
                              "source=dots rotate=3 lock=rotate,view,source views=compare,wipe",
                              "lab=matrix controls=rank,undo,open labs=image,dictionary",
                              "lab=dictionary noise=specks lock=noise,atoms views=none"};
  constexpr std::array kChanges{"rank=1",       "rotate=7",  "noise=gaussian", "view=wipe",
                                "view=atom",    "view=sum",  "source=disc",    "source=shear",
                                "task=inpaint", "atoms=5",   "count=7",        "matrix=1,2",
                                "seed=4",       "lock=none", "controls=all",   kStrokes};
  Random random(3, Stream::kTests);
  int accepted_count = 0;
  for (const char* link : kLinks) {
    EditorFixture editor(link);
    const LabCatalog& catalog = editor.get_catalog();
    const Workspace initial = editor.get_workspace();
    for (int action = 0; action < 250; ++action) {
      const Workspace before = editor.get_workspace();
      const Index roll = random.below(10);
      CAPTURE(link, action, roll, editor.format_scene());
      if (roll < 3) {
        std::ignore = editor.apply_as_student(
            "lab=" + std::string(all_labs()[random.below(catalog.get_lab_count())].key));
        REQUIRE(editor.get_workspace().scenes == before.scenes);
      } else if (roll < 7) {
        accepted_count += editor.apply_as_student(kChanges[random.below(kChanges.size())]) ? 1 : 0;
      } else if (roll == 7) {
        editor.reset();
        REQUIRE(editor.get_workspace().lab_index == before.lab_index);
        if (editor.get_workspace() != before) editor.undo();
        REQUIRE(editor.get_workspace() == before);
      } else if (roll == 8) {
        random.below(2) == 0 ? editor.undo() : editor.redo();
      } else {
        editor.restore_state(
            parse_state(serialize_state(editor.get_state(), random.below(2) == 0), catalog).value());
        REQUIRE(editor.get_workspace() == before);
      }
      const Workspace& after = editor.get_workspace();
      REQUIRE((after.lab_index == initial.lab_index ||
               initial.get_active_scene().lists(catalog.get_labs_param(), all_labs()[after.lab_index].key)));
      for (int index = 0; index < catalog.get_lab_count(); ++index) {
        for (const Param* param : catalog.get_params(index)) {
          const bool is_locked = initial.scenes[index].lists(kLock, param->key) &&
                                 (param->has_control || initial.scenes[index].text(kLock) != "all");
          if (param->is_restriction || is_locked)
            REQUIRE(after.scenes[index].text(*param) == initial.scenes[index].text(*param));
        }
      }
    }
  }
  CHECK(accepted_count > 100);
}
