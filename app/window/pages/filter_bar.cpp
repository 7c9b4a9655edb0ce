#include "app/window/pages/filter_bar.h"

#include "app/window/widgets/widgets.h"
#include "core/text/strings.h"

#include <QMenu>
#include <QPointer>

namespace layerbench {
namespace {

QString menuText(const std::string& text)
{
    return withoutMnemonic(QString::fromStdString(singleLine(text)));
}

} // namespace

FilterBar::FilterBar(ShownResults& shown, QWidget* parent) : QWidget(parent), m_shown(shown)
{
    m_workloadBox->setObjectName("workload");
    m_workloadBox->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_workloadBox->setToolTip(
        tr("The swarm of one case shows every sample. A double click on a result goes there too."));
    m_words->setObjectName("resultFilter");
    m_words->setPlaceholderText(tr("Filter results"));
    m_words->setAccessibleName(m_words->placeholderText());
    m_words->setClearButtonEnabled(true);
    m_fieldsButton->setObjectName("fieldFilter");
    m_fieldsButton->setMenu(new QMenu(this));
    setFocusProxy(m_words);
    auto* label = new QLabel(tr("Sh&ow"));
    label->setBuddy(m_workloadBox);
    rowOf(this, {label, {m_workloadBox, 5}, {m_words, 2}, m_fieldsButton}, QMargins(0, 0, 0, 2))->setSpacing(5);
    offerWorkloads();

    connect(&shown, &ShownResults::reportReplaced, this, &FilterBar::offerWorkloads);
    connect(m_workloadBox, &QComboBox::currentIndexChanged, this, &FilterBar::apply);
    connect(m_words, &QLineEdit::textChanged, this, &FilterBar::apply);
    connect(m_fieldsButton->menu(), &QMenu::aboutToShow, this, &FilterBar::offerFields);
}

void FilterBar::apply()
{
    std::erase_if(m_excludedValues, [](const auto& entry) { return entry.second.empty(); });
    m_fieldsButton->setText(m_excludedValues.empty() ? tr("F&ields") : tr("F&ields (%1)").arg(m_excludedValues.size()));
    ResultFilter filter{.words = m_words->text().simplified().toStdString(), .excludedValues = m_excludedValues};
    if (const int index = m_workloadBox->currentIndex(); index > 0)
        filter.onlyWorkload = m_workloads.at(index - 1);
    m_shown.setFilter(filter);
}

/// Nobody scrolls through more. A double click on a result adds its case.
void FilterBar::offerWorkloads()
{
    constexpr std::size_t mostWorkloads = 500;
    const std::span<const std::size_t> all = ranked().workloads;
    const QSignalBlocker blocker(m_workloadBox);
    m_valuesJob.cancel();
    m_workloads.clear();
    m_workloadBox->clear();
    m_workloadBox->addItem(all.size() > mostWorkloads ? tr("All cases (the first %1 are listed)").arg(mostWorkloads)
                                                      : tr("All cases"));
    for (const std::size_t index : all.first(std::min(all.size(), mostWorkloads)))
        addWorkload(ranked().rows[index]);
    clear();
}

void FilterBar::addWorkload(const Result& result)
{
    const auto& [text, pass] = m_workloads.emplace_back(result.caseTitle(), result.pass);
    const bool namesPass = ranked().hasSeveralPasses && pass != Pass::Unstated;
    m_workloadBox->addItem(QString::fromStdString(singleLine(namesPass ? text + " · " + passTitle(pass) : text)));
}

void FilterBar::offerFields()
{
    QMenu& menu = *m_fieldsButton->menu();
    qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    menu.clear();
    for (const Field& field : ranked().fields) {
        QMenu* values = menu.addMenu(menuText(field.title) + (m_excludedValues.contains(field.key) ? " •" : ""));
        connect(values, &QMenu::aboutToShow, this, [this, values, key = field.key] { findValues(*values, key); });
    }
}

void FilterBar::findValues(QMenu& menu, const std::string& field)
{
    menu.clear();
    menu.addAction(tr("Looking for its values…"))->setEnabled(false);
    m_valuesJob.run(
        ranked().report.results.size(),
        [whole = m_shown.latestReport(), field] { return whole->rows.fields.valuesOf(field); },
        [this, target = QPointer(&menu), field](const auto& values) {
            if (target)
                offerValues(*target, field, values);
        });
}

void FilterBar::offerValues(QMenu& menu, const std::string& field,
                            const std::shared_ptr<const std::vector<std::string>>& values)
{
    // A menu that is open already lays itself out anew for each entry.
    const std::size_t mostValues = menu.isVisible() ? 50 : 200;
    menu.clear();
    menu.addAction(tr("All"), this, [this, field] {
        m_excludedValues.erase(field);
        apply();
    });
    QMenu* only = menu.addMenu(tr("Only"));
    menu.addSeparator();
    for (const std::string& value : std::span(*values).first(std::min(values->size(), mostValues))) {
        const QString title = value.empty() ? tr("(none)") : menuText(value);
        only->addAction(title, this, [this, field, value, values] {
            (m_excludedValues[field] = {values->begin(), values->end()}).erase(value);
            apply();
        });
        QAction* tick = menu.addAction(title, this, [this, field, value] {
            if (m_excludedValues[field].erase(value) == 0)
                m_excludedValues[field].insert(value);
            apply();
        });
        tick->setCheckable(true);
        tick->setChecked(!m_excludedValues.contains(field) || !m_excludedValues[field].contains(value));
    }
    if (values->size() > mostValues)
        menu.addAction(tr("There are more: type into the filter instead"))->setEnabled(false);
}

void FilterBar::toggleWorkload(std::size_t result)
{
    const Result& chosen = ranked().rows[result];
    const auto position =
        std::ranges::find(m_workloads, std::pair(chosen.caseTitle(), chosen.pass)) - m_workloads.begin();
    if (position == std::ssize(m_workloads))
        addWorkload(chosen);
    m_workloadBox->setCurrentIndex(m_workloadBox->currentIndex() > 0 ? 0 : static_cast<int>(position) + 1);
}

void FilterBar::clear()
{
    const QSignalBlocker boxBlocker(m_workloadBox);
    const QSignalBlocker wordsBlocker(m_words);
    m_workloadBox->setCurrentIndex(0);
    m_words->clear();
    m_excludedValues.clear();
    apply();
}

} // namespace layerbench
