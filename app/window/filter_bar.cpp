#include "app/window/filter_bar.h"

#include "core/text/strings.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>

#include <set>

namespace layerbench {

FilterBar::FilterBar(QWidget* parent) : QWidget(parent), m_workloadBox(new QComboBox), m_words(new QLineEdit)
{
    m_workloadBox->setObjectName("workload");
    m_workloadBox->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_workloadBox->setToolTip(
        tr("The swarm of one case shows every sample. A double click on a result goes there too."));
    m_words->setObjectName("resultFilter");
    m_words->setPlaceholderText(tr("Filter results"));
    m_words->setAccessibleName(m_words->placeholderText());
    m_words->setClearButtonEnabled(true);
    setFocusProxy(m_words);
    auto* label = new QLabel(tr("Sh&ow"));
    label->setBuddy(m_workloadBox);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(5);
    row->addWidget(label);
    row->addWidget(m_workloadBox, 3);
    row->addWidget(m_words, 1);
    setReport({});

    connect(m_workloadBox, &QComboBox::currentIndexChanged, this, &FilterBar::changed);
    connect(m_words, &QLineEdit::textChanged, this, &FilterBar::changed);
}

ResultFilter FilterBar::filter() const
{
    ResultFilter chosen{.words = m_words->text().simplified().toStdString()};
    if (const int index = m_workloadBox->currentIndex(); index > 0)
        chosen.onlyWorkload = m_workloads.at(index - 1);
    return chosen;
}

void FilterBar::setReport(const Report& report)
{
    m_workloads.clear();
    std::set<std::pair<std::string, Pass>> seen;
    std::set<Pass> passes;
    for (const Result& result : report.results) {
        passes.insert(result.pass);
        if (seen.emplace(result.caseText, result.pass).second)
            m_workloads.emplace_back(result.caseText, result.pass);
    }
    QStringList titles{tr("All cases")};
    for (const auto& [text, pass] : m_workloads)
        titles << QString::fromStdString(singleLine(passes.size() > 1 ? text + " · " + passTitle(pass) : text));
    {
        const QSignalBlocker blocker(this);
        m_workloadBox->clear();
        m_workloadBox->addItems(titles);
        m_words->clear();
    }
    emit changed();
}

void FilterBar::toggleWorkload(const Result& result)
{
    const auto workload = std::ranges::find(m_workloads, std::pair(result.caseText, result.pass));
    m_workloadBox->setCurrentIndex(
        m_workloadBox->currentIndex() > 0 ? 0 : static_cast<int>(workload - m_workloads.begin()) + 1);
}

void FilterBar::clear()
{
    m_workloadBox->setCurrentIndex(0);
    m_words->clear();
}

} // namespace layerbench
