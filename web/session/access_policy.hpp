// What the restrictions of a scene (`labs`, `views`, `controls` and `lock`) let a student see and change.
// The interface reads it to hide and disable controls, and Session enforces it on each change by a student.
#pragma once

#include "web/session/lab_catalog.hpp"

namespace svdlab {

// Who makes a change. A host is the page around the lab, a script or a command line. Restrictions bind only
// a student.
enum class Origin { kStudent, kHost };

class AccessPolicy {
 public:
  // `scene` supplies the restrictions. The labs of `start` and of `link`, the page's own, stay available.
  AccessPolicy(const LabCatalog& catalog, const Scene& scene, const Scene& start, const Scene& link)
      : catalog_(catalog), scene_(scene), start_(start), link_(link) {}

  // `name` is the key of a parameter, or one of kActions.
  bool is_visible(std::string_view name) const;
  bool is_locked(const Param& param) const;
  // Whether a student could set `param` back after it was changed.
  bool is_editable(const Param& param) const;
  // `key` is that of a lab, or of kLessons.
  bool is_lab_available(std::string_view key) const;
  bool can_open_files() const;

  // Fails if `after` opens a lab or a view that is not available, or changes a locked parameter.
  Checked<void> validate_locks(const Workspace& before, const Workspace& after) const;
  // Also fails if `after` changes a restriction.
  Checked<void> validate_change(const Workspace& before, const Workspace& after) const;

  // Returns `candidate`, an earlier or a default state, with the restrictions and locked values of `current`.
  Scene keep_protected_values(const Scene& candidate, const Scene& current) const;

 private:
  const LabCatalog& catalog_;
  const Scene& scene_;
  const Scene& start_;
  const Scene& link_;
};

}  // namespace svdlab
