#include "app/cli/options/variant_options.h"

#include "app/cli/options/selection_options.h"
#include "core/planning/selection/model_files.h"
#include "core/planning/workloads/workloads.h"
#include "core/report/explanations/variant_gate.h"

#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>

#include <ranges>

namespace layerbench {
namespace {

/// FILE.py:NAME is either, and nothing may run to find out. After a wrong guess, the worker names the flag to use.
bool meansFunction(const CommandLine& line, const QString& typed)
{
    static const QRegularExpression named(R"(\A(.*\.py):(\w+)\z)", QRegularExpression::UseUnicodePropertiesOption);
    const QRegularExpressionMatch match = named.match(typed);
    if (!match.hasMatch() || line.has("model") || line.has("dim"))
        return false;
    if (line.has("function") || line.has("param"))
        return true;
    constexpr qint64 mostRead = 1 << 20;
    QFile file(match.captured(1));
    if (!QFileInfo(file).isFile() || !file.open(QIODevice::ReadOnly))
        return false;
    const QString code = QString::fromUtf8(file.read(mostRead));
    static const QRegularExpression ofModels(
        R"(\bnn\b|Module|[Mm]odel|Sequential|return\s*\(\s*\n|return(?:[^,()\n]|(\((?:[^()]++|(?1))*\)))*,|return\s*\(.*,)");
    return code.contains(match.captured(2) + "_inputs") || !code.contains(ofModels);
}

/// The flag that would take it, were it no variant.
const char* flagFor(const CommandLine& line, const QString& typed)
{
    if (meansFunction(line, typed))
        return "function";
    static const QRegularExpression caseText(R"(@\s*[\d{(\[]|\()");
    const bool isCase = typed.contains(caseText) && !modelKindOf(typed) && !QFileInfo::exists(typed);
    return isCase ? "case" : "model";
}

/// Finds in a selection the entries that the variants' flags have made, each once.
class EntryFinder
{
public:
    explicit EntryFinder(Selection& selection) : m_selection(selection) {}

    /// Call it for the last variant first, since the variants' flags come after all others.
    VariantEntry take(const QString& typed, std::string_view flag)
    {
        if (flag == "function" || modelKindOf(typed)) {
            return last(true, m_selection.files.size(),
                        [&](std::size_t index) { return traitsOf(m_selection.files[index].file.kind).flag == flag; })
                .value();
        }
        const ModelPointer model = flag == "model" ? loadModel(typed) : nullptr;
        const std::string text = model ? "" : parseSweep(typed.toStdString(), m_selection.models).text;
        std::vector<Sweep>& sweeps = m_selection.sweeps;
        const auto matches = [&](std::size_t index) {
            return model ? sweeps[index].cases[0].layer->name == model->layer.name : sweeps[index].text == text;
        };
        if (const std::optional<VariantEntry> found = last(false, sweeps.size(), matches))
            return *found;
        // A model that a case names gets no case of its own.
        sweeps.push_back(parseSweep(model ? modelCaseText(*model, {}) : text, m_selection.models));
        return last(false, sweeps.size(), matches).value();
    }

    /// Those that no variant's flag has made.
    std::vector<VariantEntry> rest() const
    {
        std::vector<VariantEntry> entries;
        for (const bool isFile : {false, true}) {
            for (std::size_t index = 0; index < (isFile ? m_selection.files.size() : m_selection.sweeps.size());
                 ++index) {
                if (!m_taken.contains({isFile, index}))
                    entries.push_back({isFile, index});
            }
        }
        return entries;
    }

private:
    std::optional<VariantEntry> last(bool isFile, std::size_t count, const std::function<bool(std::size_t)>& matches)
    {
        while (count-- > 0) {
            if (matches(count) && m_taken.emplace(isFile, count).second)
                return VariantEntry{isFile, count};
        }
        return std::nullopt;
    }

    Selection& m_selection;
    std::set<std::pair<bool, std::size_t>> m_taken;
};

void orderVariants(const CommandLine& line, Selection& selection)
{
    std::ranges::move(Selection{.layers = std::exchange(selection.layers, {}),
                                .shapes = selection.shapes,
                                .cases = std::exchange(selection.cases, {})}
                          .allEntries(),
                      std::inserter(selection.sweeps, selection.sweeps.begin()));
    EntryFinder finder(selection);
    std::vector<VariantEntry> named;
    const QStringList typed = line.values("versus");
    for (const QString& each : typed | std::views::reverse)
        named.insert(named.begin(), finder.take(each, flagFor(line, each)));
    selection.variants = finder.rest();
    selection.variants.insert(selection.variants.end(), named.begin(), named.end());
}

} // namespace

Options variantOptions()
{
    return {
        {"versus", "VARIANT",
         translate("Selection", "A model, an ONNX file, FILE.py:NAME or a case that races the other variants by "
                                "turns, and is held against the first. Repeat it for each.")},
        {gateFlag, "PERCENT",
         translate("Selection", "Exit with 1 if a variant is slower than the first by more than this, or cannot be "
                                "compared with it.")},
        {"profile", nullptr, translate("Selection", "Also time each node inside each model, and give advice.")},
    };
}

Option traceOption()
{
    return {"trace", "FILE", translate("Selection", "Save the profiles as a trace that Perfetto opens.")};
}

std::optional<double> gatePercentOf(const CommandLine& line)
{
    if (!line.has(gateFlag))
        return std::nullopt;
    const std::string text = line.value(gateFlag).toStdString();
    if (const std::optional<double> percent = percentIn(text))
        return percent;
    throw InputError(translate("Compare", "--fail-if-slower needs a percentage of 0 or more, not '%1'.").arg(text));
}

CommandLine withVariantsAsFlags(const CommandLine& line)
{
    QStringList words;
    for (const QString& typed : line.values("versus"))
        words << QString("--%1=%2").arg(flagFor(line, typed), typed);
    return line.with(words);
}

Selection selectionWithVariants(const CommandLine& line)
{
    Selection selection = selectionOf(withVariantsAsFlags(line));
    if (line.has("resume"))
        return selection;
    if (line.has("versus") && line.has("save-suite"))
        throw InputError(
            translate("Selection", "--save-suite cannot go with --versus: a suite holds cases, and no race.").text());
    if (line.has("versus"))
        orderVariants(line, selection);
    selection.profile = line.has("profile") || line.has("trace");
    selection.gatePercent = gatePercentOf(line);
    if (selection.gatePercent && !line.has("versus"))
        throw InputError(
            translate("Selection", "--fail-if-slower needs --versus. To gate on a saved report, use `compare`.")
                .text());
    for (const char* flag : {gateFlag, "profile", "trace"}) {
        if (line.has(flag) && selection.checkOnly)
            throw InputError(
                translate("Selection", "--%1 cannot go with --check-only, which times nothing.").arg(flag));
    }
    return selection;
}

} // namespace layerbench
