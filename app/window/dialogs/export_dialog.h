/// Shows what an export will look like while the user chooses its format, size and title.
#pragma once

#include "app/export/export.h"

#include <QDialog>
#include <QTimer>

class QCheckBox;
class QComboBox;
class QDialogButtonBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace layerbench {

class ExportPreview;

class ExportDialog : public QDialog
{
    Q_OBJECT

public:
    /// `stem` begins the file name that it proposes. It refuses to overwrite the `inputs`.
    ExportDialog(ExportSubject subject, const QString& stem, QStringList inputs, QWidget* parent = nullptr);

    /// What was done, once it is accepted.
    QString outcome() const { return m_outcome; }

private:
    void layOutForm();
    void usePreset();
    void refresh();
    void copy();
    void save();
    void conclude(const QString& outcome);

    ExportFormat format() const;
    ExportSize chosenSize() const;
    const ExportSubject& chosenSubject();

    ExportSubject m_subject;
    std::optional<ExportSubject> m_anonymousSubject;
    QString m_stem;
    QStringList m_inputs;
    QString m_outcome;
    QFormLayout* m_form;
    QComboBox* m_format;
    QLineEdit* m_title;
    QComboBox* m_preset;
    QDoubleSpinBox* m_width;
    QDoubleSpinBox* m_height;
    QDoubleSpinBox* m_fontSize;
    QSpinBox* m_resolution;
    QCheckBox* m_anonymous;
    QLabel* m_note;
    ExportPreview* m_preview;
    QDialogButtonBox* m_buttons;
    QTimer m_refreshTimer;
};

} // namespace layerbench
