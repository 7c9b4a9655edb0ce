/// Shows all that is known of the selected result, or of the run when none is selected.
#pragma once

#include "app/charts/view/sample_strip.h"
#include "app/models/details.h"
#include "app/models/ranked_report.h"

#include <QFrame>
#include <QTextBrowser>

namespace layerbench {

class DetailsPanel : public QFrame
{
    Q_OBJECT

public:
    explicit DetailsPanel(QWidget* parent = nullptr);

    void present(const RankedReport& ranked, std::optional<std::size_t> result);
    /// The one that repeats what is shown.
    QString command() const { return m_details.command; }

    QSize sizeHint() const override { return {440, 260}; }

protected:
    void changeEvent(QEvent* event) override;

private:
    void layOutText();

    QTextBrowser* m_text = new QTextBrowser;
    SampleStrip* m_samples = new SampleStrip;
    Details m_details;
    QString m_html;
};

} // namespace layerbench
