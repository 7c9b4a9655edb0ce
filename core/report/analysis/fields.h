/// Whatever can be said of a result in a word or two, and so can be an axis, a colour or a filter.
#pragma once

#include "core/report/analysis/swept_values.h"
#include "core/report/data/labels.h"
#include "core/report/data/report.h"

namespace layerbench {

struct Field
{
    std::string key; ///< the same in every language; that of a tag, a column or a swept value is its own name
    std::string title;
    bool isUsersOwn = false; ///< a tag, a column or a swept value
};

/// The keys that code refers to.
namespace fields {
inline constexpr auto backend = "backend"; ///< the whole contender, as ContenderLabels names it
inline constexpr auto caseTitle = "case";
inline constexpr auto layer = "layer"; ///< for a tool without layers, the stem of the benchmark's name
inline constexpr auto family = "layer_family";
inline constexpr auto origin = "origin";
inline constexpr auto source = "source";
inline constexpr auto threads = "threads";
} // namespace fields

/// It must not outlive the report.
class Fields
{
public:
    explicit Fields(const Report& report);

    /// Backend, case and layer; then the others of which some result has a value, tags, columns and swept values last.
    std::vector<Field> all() const;
    /// In any letter case. Throws InputError, which suggests the nearest key.
    Field find(std::string_view typed) const;

    /// Empty where the result has none.
    std::string valueOf(const Result& result, std::string_view key) const;
    /// Each once. Numbers are in ascending order, and other values in that of the results.
    std::vector<std::string> valuesOf(std::string_view key) const;

    /// Null unless the report has other cases that differ from the result's in this field only.
    const SweptValue* sweptValueOf(const Result& result, std::string_view key) const;
    /// `title` is that of the result's case, or a pattern of it.
    std::string withoutNeedlessHash(const Result& result, std::string title) const;

    const ContenderLabels& labels() const { return m_labels; }

private:
    const SweptValues& swept() const;

    const Report* m_report;
    ContenderLabels m_labels;
    bool m_showsHashes = false; ///< of functions, which only tell readers something where one has several
    mutable std::optional<SweptValues> m_swept; ///< found when first asked for, since most uses never do
};

/// In the user's language. Empty unless the result is of one of the catalogue's layers.
std::string familyTitleOf(const Result& result);

/// Nothing unless the whole text is a finite number.
std::optional<double> numberIn(std::string_view text);

} // namespace layerbench
