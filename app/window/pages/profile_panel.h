/// One or two results' profiles, lined up node by node, with the advice that follows from them.
#pragma once

#include "app/jobs/latest_job.h"
#include "app/models/shown_results.h"
#include "app/window/widgets/choice_row.h"
#include "app/window/widgets/headline_view.h"
#include "app/window/widgets/linked_table.h"
#include "app/window/widgets/widgets.h"

#include <QPushButton>

namespace layerbench {

/// It does no work while it is hidden.
class ProfilePanel : public QWidget
{
    Q_OBJECT

public:
    explicit ProfilePanel(const ShownResults& shown, QWidget* parent = nullptr);

    void setCanRace(bool canRace);

signals:
    /// The user wants this case raced, in the pass, data type and thread count of that result.
    void raceRequested(const QString& /*caseText*/, const layerbench::Result& /*like*/);
    void traceRequested();

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    struct Content;

    void refresh();
    void present(const std::shared_ptr<const Content>& content);
    /// Of the row with the cursor; empty for none.
    std::string chosenCase() const;
    void showWhatCanRace();

    const ShownResults& m_shown;
    HeadlineView* m_headline = new HeadlineView("largestNode", u'\n');
    ChoiceRow* m_controls = new ChoiceRow;
    QComboBox* m_bases = m_controls->addChoice("profileBase", tr("&Base"));
    QComboBox* m_others = m_controls->addChoice("profileOther", tr("A&gainst"));
    LinkedTable* m_table = new LinkedTable("profile", tr("Nodes of the model"));
    QLabel* m_note = noteLabel();
    QPushButton* m_race = new QPushButton(tr("Race This &Node"));
    std::shared_ptr<const Content> m_content;
    bool m_isChosen = false; ///< whether the user has picked the two, in this report
    bool m_canRace = false;
    LatestJob m_job;
};

} // namespace layerbench
