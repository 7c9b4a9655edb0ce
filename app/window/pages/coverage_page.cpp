#include "app/window/pages/coverage_page.h"

#include "app/charts/data/theme.h"
#include "core/text/strings.h"

#include <QLineEdit>
#include <QPainter>
#include <QProgressBar>
#include <QStyledItemDelegate>

namespace layerbench {
namespace {

/// A disc that empties as the support weakens, or a dash or a cross. So no cell depends on its colour.
QPixmap supportSymbol(Support support, const QColor& ink)
{
    QPixmap symbol(48, 48);
    symbol.fill(Qt::transparent);
    QPainter painter(&symbol);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(ink, 6));
    const QRect box(4, 4, 40, 40);
    if (support <= Support::HostLoop) {
        painter.drawEllipse(box);
        painter.setBrush(ink);
        constexpr int halfTurn = 180 * 16;
        if (support < Support::OwnKernel)
            painter.drawChord(box, halfTurn / 2, support == Support::Native ? 2 * halfTurn : halfTurn);
    } else if (isBroken(support)) {
        painter.drawLine(box.topLeft(), box.bottomRight());
        painter.drawLine(box.bottomLeft(), box.topRight());
    } else if (support != Support::Waiting) {
        painter.drawLine(box.left(), box.center().y(), box.right(), box.center().y());
    }
    return symbol;
}

/// Gives a cell a symbol and a colour for how the layer is supported.
class SupportDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(16, 4);
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        const QVariant value = index.data(CoverageModel::supportRole);
        if (!value.isValid())
            return;
        const auto support = static_cast<Support>(value.toInt());
        const Theme theme = Theme::of(option->palette);
        // Okabe and Ito's blue, sky blue and orange.
        const QRgb shade = support == Support::Native ? 0x0072B2 : support == Support::Composed ? 0x56B4E9 : 0xE69F00;
        QColor ink = isBroken(support) ? theme.alarm : theme.muted;
        if (support <= Support::HostLoop)
            ink = theme.legible({shade}).color;
        else
            option->palette.setColor(QPalette::Text, ink);
        option->font.setBold(isBroken(support));
        option->icon = supportSymbol(support, ink);
        option->icon.addPixmap(supportSymbol(support, option->palette.color(QPalette::HighlightedText)),
                               QIcon::Selected);
        option->decorationSize = {12, 12};
        option->features |= QStyleOptionViewItem::HasDecoration;
    }
};

} // namespace

CoveragePage::CoveragePage(QWidget* parent) : QWidget(parent)
{
    m_sorted->setSourceModel(m_model);
    m_sorted->setFilterKeyColumn(-1);
    m_sorted->setFilterCaseSensitivity(Qt::CaseInsensitive);
    layOut();
    showReport({});
    showState();

    connect(m_check, &QPushButton::clicked, this, &CoveragePage::checkRequested);
    connect(m_stop, &QPushButton::clicked, &m_runner, &Runner::stop);
    connect(&m_runner, &Runner::started, this, [this] {
        m_bar->reset();
        showReport({});
        showState();
    });
    connect(&m_runner, &Runner::reportChanged, this, &CoveragePage::showReport);
    connect(&m_runner, &Runner::progressed, this, &CoveragePage::showProgress);
    connect(&m_runner, &Runner::finished, this, &CoveragePage::showState);
    connect(&m_runner, &Runner::failed, this, [this](const QString& message) { showError(this, message); });
    // The keyboard has no pointer to hover with.
    connect(m_table->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& cell) {
        m_explanation->setText(m_model->explanationOf(m_sorted->mapToSource(cell).row()));
        m_explanation->setVisible(cell.isValid());
    });
}

void CoveragePage::layOut()
{
    m_table->setItemDelegate(new SupportDelegate(m_table));
    m_check->setObjectName("checkCoverage");
    m_check->setToolTip(tr("Check every layer's small shape on the ticked backends, devices, modes and data types"));
    m_stop->setObjectName("stopCoverage");
    m_state->setObjectName("coverageState");
    m_state->setTextFormat(Qt::PlainText);
    m_state->setMinimumWidth(1); // or a long text would widen the window
    m_notes->setObjectName("coverageNotes");
    m_explanation->hide();
    for (QLabel* label : {m_explanation, m_notes})
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* filter = new QLineEdit;
    filter->setPlaceholderText(tr("Filter, such as “pool” or “host loop”"));
    filter->setAccessibleName(tr("Filter layers"));
    filter->setClearButtonEnabled(true);
    filter->setFixedWidth(38 * fontMetrics().averageCharWidth());
    connect(filter, &QLineEdit::textChanged, this,
            [this](const QString& text) { m_sorted->setFilterFixedString(text.trimmed()); });

    QBoxLayout* row = rowOf(nullptr, {m_check, m_stop, m_bar, {m_state, 1}, filter});
    columnOf(this, {row, {m_table, 1}, m_explanation, m_notes}, QMargins(0, 5, 0, 2));
}

void CoveragePage::setObstacle(const QString& obstacle)
{
    if (std::exchange(m_obstacle, obstacle) != obstacle)
        showState();
}

void CoveragePage::showReport(const Report& report)
{
    const int columnsBefore = m_model->columnCount();
    m_model->setCoverage(coverageOf(report));
    if (m_model->columnCount() != columnsBefore)
        m_table->fitColumns(0);
    m_table->widenColumns();
    m_table->setHeaderHidden(m_model->rowCount() == 0);
    if (m_model->rowCount() == 0)
        m_explanation->hide();

    std::vector<std::string> lines = m_model->coverage().notes();
    lines.push_back(coverageLegend());
    m_notes->setText(QString::fromStdString(joined(lines, "\n")));
}

void CoveragePage::showProgress(const Progress& progress)
{
    m_bar->setValue(qRound(progress.share * m_bar->maximum()));
    m_state->setText(QString::fromStdString(progress.activity));
    m_table->setPlaceholder(tr("No layer matches the filter."));
}

void CoveragePage::showState()
{
    const bool isChecking = m_runner.isRunning();
    m_check->setEnabled(!isChecking && m_obstacle.isEmpty());
    m_stop->setEnabled(isChecking);
    m_bar->setVisible(isChecking);
    if (isChecking) {
        m_state->clear();
        m_table->setPlaceholder(tr("Starting the backends…"));
        return;
    }

    int cells = 0;
    int waiting = 0;
    int faults = 0;
    for (const Coverage::Row& row : m_model->coverage().rows) {
        for (const CoverageCell& cell : row.cells) {
            ++cells;
            waiting += cell.support == Support::Waiting ? 1 : 0;
            faults += isBroken(cell.support) ? 1 : 0;
        }
    }
    QStringList sentences{m_obstacle};
    if (waiting > 0)
        sentences << tr("Stopped after %1 of %2 checks.").arg(cells - waiting).arg(cells);
    else if (cells > 0)
        sentences << tr("%n layer(s) checked.", nullptr, m_model->rowCount());
    if (faults > 0)
        sentences << tr("Wrong or failed: %1.").arg(faults);
    m_state->setText(sentences.join(u' ').trimmed());
    m_table->setPlaceholder(cells > 0 ? tr("No layer matches the filter.")
                                      : tr("Tick backends on the left and press Check Layers.\nEach layer runs once at "
                                           "its small shape, and is held against the reference."));
}

} // namespace layerbench
