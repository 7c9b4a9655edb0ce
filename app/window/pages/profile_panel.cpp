#include "app/window/pages/profile_panel.h"

#include "app/models/rich_text.h"
#include "app/models/tables/sheet_content.h"
#include "core/report/analysis/verdict_text.h"
#include "core/report/explanations/advice.h"
#include "core/report/explanations/contrast_text.h"
#include "core/report/explanations/profile_text.h"
#include "core/text/strings.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPainter>
#include <QStyledItemDelegate>

namespace layerbench {
namespace {

constexpr int shareColumn = 1;

/// Draws a bar behind each share, as long as it is large beside the first row's. One that goes against the whole
/// difference is grey.
class ShareDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        const double largest = std::abs(index.siblingAtRow(0).data(numberRole).toDouble());
        const double share = index.data(numberRole).toDouble();
        if (largest == 0)
            return;
        QRectF bar = option.rect.adjusted(2, 3, -2, -3);
        bar.setWidth(bar.width() * std::min(std::abs(share) / largest, 1.0));
        QColor color = option.palette.color(share < 0 ? QPalette::Text : QPalette::Highlight);
        color.setAlphaF(share < 0 ? 0.18F : 0.35F);
        painter->fillRect(bar, color);
    }
};

} // namespace

struct ProfilePanel::Content
{
    /// Of the `chosen` results where they have profiles, or else of the first pair that is worth lining up.
    Content(std::shared_ptr<const RankedReport> report, std::optional<ProfilePair> chosen);

    std::shared_ptr<const RankedReport> ranked;
    ChoiceRow::Entries results;
    ProfilePair pair;
    Headline headline;
    QStringList notes;
    SortedTable table = sortedSheet({}, {});
    std::vector<std::string> cases; ///< of the table's rows
};

ProfilePanel::Content::Content(std::shared_ptr<const RankedReport> report, std::optional<ProfilePair> chosen)
    : ranked(std::move(report))
{
    const Report& all = ranked->report;
    const ContenderLabels& labels = ranked->rows.fields.labels();
    const std::vector<std::size_t> subject = withoutModelParts(all.results, all.allIndices());
    for (const std::string& sentence : untoldSentences(all, labels, subject))
        notes << QString::fromStdString(singleLine(sentence));
    const std::vector<ProfilePair> pairs = profilePairsOf(all, subject);
    if (pairs.empty())
        return;
    for (const std::size_t index : subject) {
        const Result& result = all.results[index];
        const std::string pass = result.pass == Pass::Forward ? "" : ", " + passTitle(result.pass);
        const std::string title = Message("%1 – %2%3").arg(labels.of(result.contender), variantTitle(result), pass);
        if (hasProfile(result))
            results.emplace_back(QString::fromStdString(singleLine(title)), static_cast<int>(index));
    }
    const auto isThere = [&](std::size_t index) {
        return index < all.results.size() && hasProfile(all.results[index]);
    };
    pair = chosen && isThere(chosen->base) && isThere(chosen->other.value_or(chosen->base)) ? *chosen : pairs.front();
    if (pair.other == pair.base)
        pair.other.reset();

    const ProfileView view(all, labels, pair);
    std::vector<RowLink> links;
    for (const ProfileLine& line : view.lines()) {
        cases.push_back(caseOfLine(line));
        links.push_back({std::nullopt, lineNames(line)});
    }
    table = sortedSheet(view.sheet(), {}, std::move(links));

    constexpr std::size_t mostAdvice = 3;
    const std::vector<std::size_t> both = pair.other ? std::vector{pair.base, *pair.other} : std::vector{pair.base};
    headline = {view.answer(), adviceSentences(all, adviceOf(all, both), mostAdvice)};
    for (const Contrast& contrast : contrastsOf(all.results, both))
        headline.sentences.insert(headline.sentences.begin(), contrastSentence(all, labels, contrast));
}

ProfilePanel::ProfilePanel(const ShownResults& shown, QWidget* parent) : QWidget(parent), m_shown(shown)
{
    for (QComboBox* box : {m_bases, m_others})
        box->setMaximumWidth(50 * fontMetrics().averageCharWidth());
    m_table->setSortingEnabled(false);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setItemDelegateForColumn(shareColumn, new ShareDelegate(m_table));
    m_table->setPlaceholder(tr("No backend of this run could time the model's nodes."));
    m_race->setObjectName("raceNode");
    auto* trace = new QPushButton(tr("Export &Trace…"));
    trace->setObjectName("exportTrace");
    trace->setToolTip(tr("Save the profiles as a trace that Perfetto opens"));
    columnOf(this, {m_headline, m_controls, {m_table, 1}, rowOf(nullptr, {{m_note, 1}, m_race, trace})}, QMargins());

    connect(&shown, &ShownResults::reportReplaced, this, [this] { m_isChosen = false; });
    connect(&shown, &ShownResults::changed, this, &ProfilePanel::refresh);
    connect(m_controls, &ChoiceRow::changed, this, [this] {
        m_isChosen = true;
        refresh();
    });
    connect(m_table, &LinkedTable::selectionEdited, this, &ProfilePanel::showWhatCanRace);
    connect(m_table, &TableView::activated, m_race, &QPushButton::click);
    connect(m_race, &QPushButton::clicked, this, [this] {
        const Result like = m_content->ranked->report.results.at(m_content->pair.base);
        emit raceRequested(QString::fromStdString(chosenCase()), like);
    });
    connect(trace, &QPushButton::clicked, this, &ProfilePanel::traceRequested);
    showWhatCanRace();
}

void ProfilePanel::setCanRace(bool canRace)
{
    m_canRace = canRace;
    showWhatCanRace();
}

std::string ProfilePanel::chosenCase() const
{
    const int row = m_table->currentIndex().row();
    return m_content && row >= 0 && row < std::ssize(m_content->cases) ? m_content->cases[row] : std::string();
}

void ProfilePanel::showWhatCanRace()
{
    const std::string text = chosenCase();
    m_race->setEnabled(m_canRace && !text.empty());
    m_race->setToolTip(text.empty() ? tr("Select a node that the catalogue has a layer for")
                                    : plainTooltip(translate("Profile", "Race %1 on all backends").arg(text)));
}

void ProfilePanel::refresh()
{
    if (!isVisible())
        return;
    std::optional<ProfilePair> chosen;
    if (const QVariant other = m_others->currentData(); m_isChosen)
        chosen = {m_bases->currentData().toUInt(),
                  other.isValid() ? std::optional<std::size_t>(other.toUInt()) : std::nullopt};
    m_job.run(
        m_shown.current()->weight(), [ranked = m_shown.current()->ranked, chosen] { return Content(ranked, chosen); },
        [this](const std::shared_ptr<const Content>& content) { present(content); });
}

void ProfilePanel::present(const std::shared_ptr<const Content>& content)
{
    const bool hasSameRows = m_content && m_content->cases == content->cases &&
                             m_content->pair.other.has_value() == content->pair.other.has_value();
    m_content = content;
    ChoiceRow::Entries others = content->results;
    others.insert(others.begin(), {tr("Nothing"), QVariant()});
    ChoiceRow::offer(m_bases, content->results);
    ChoiceRow::offer(m_others, others);
    const QSignalBlocker baseBlocker(m_bases);
    const QSignalBlocker otherBlocker(m_others);
    m_bases->setCurrentIndex(m_bases->findData(static_cast<int>(content->pair.base)));
    m_others->setCurrentIndex(content->pair.other ? m_others->findData(static_cast<int>(*content->pair.other)) : 0);
    m_controls->setEnabled(!content->results.empty());

    m_headline->present(content->headline);
    m_note->setText(content->notes.join(u'\n'));
    m_table->table().show({content, &content->table}, hasSameRows);
    m_table->fitColumns(m_table->model()->columnCount() - 2);
    m_table->setColumnWidth(0, std::min(m_table->columnWidth(0), m_table->width() * 2 / 5));
    showWhatCanRace();
}

} // namespace layerbench
