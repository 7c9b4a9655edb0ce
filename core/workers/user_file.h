/// The user's own Python functions, and the cases that their parameters make.
#pragma once

#include "core/protocol/messages.h"

#include <QString>

namespace layerbench {

struct UserFunction
{
    QString path; ///< absolute
    std::string name;
    std::string hash; ///< of the file's content

    /// "/PATH/FILE.py:NAME", as findFunction() takes it.
    QString location() const { return path + u':' + QString::fromStdString(name); }
    /// The same without its folder, since a report must not say what to run.
    std::string title() const;
    /// The identity of one of its cases across reports: `name#hash(size=100)`.
    std::string caseText(const Properties& arguments) const;
};

/// Takes "FILE.py:NAME". Reads the file, but runs nothing of it. Throws InputError.
UserFunction findFunction(const QString& typed);

/// The public functions that a Python file defines at its top level, without those that only make inputs.
/// Throws InputError.
std::vector<std::string> functionsIn(const QString& path);

struct FunctionParameter
{
    std::string name;
    std::vector<std::string> values; ///< each a Python literal, or else plain text

    /// As it is typed.
    std::string text() const;
};

/// Takes "size=100,1000". Commas within brackets or quotes separate nothing. Throws InputError.
FunctionParameter parseParameter(std::string_view typed);

/// A function that is timed for every combination of its parameters' values.
struct FunctionSweep
{
    UserFunction function;
    std::vector<FunctionParameter> parameters;

    /// The last parameter varies fastest. Throws InputError for too many, and for a parameter that is given twice.
    std::vector<Properties> combinations() const;
};

PrepareRequest prepareRequestFor(const UserFunction& function, const Properties& arguments);

} // namespace layerbench
