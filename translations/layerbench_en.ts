<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en_US">
<context>
    <name>Actions</name>
    <message numerus="yes">
        <source>%n round(s)</source>
        <translation>
            <numerusform>%n round</numerusform>
            <numerusform>%n rounds</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Charts</name>
    <message numerus="yes">
        <source>%n logical cores</source>
        <translation>
            <numerusform>%n logical core</numerusform>
            <numerusform>%n logical cores</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n cases</source>
        <translation>
            <numerusform>%n case</numerusform>
            <numerusform>%n cases</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n more crossover(s) are not marked.</source>
        <translation>
            <numerusform>%n more crossover is not marked.</numerusform>
            <numerusform>%n more crossovers are not marked.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n other result(s) lie on no line.</source>
        <translation>
            <numerusform>%n other result lies on no line.</numerusform>
            <numerusform>%n other results lie on no line.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Details</name>
    <message numerus="yes">
        <source>%1, on %n example(s)</source>
        <translation>
            <numerusform>%1, on %n example</numerusform>
            <numerusform>%1, on %n examples</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 in %n round(s)</source>
        <translation>
            <numerusform>%1 in %n round</numerusform>
            <numerusform>%1 in %n rounds</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n thread(s)</source>
        <translation>
            <numerusform>%n thread</numerusform>
            <numerusform>%n threads</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n report(s)</source>
        <translation>
            <numerusform>%n report</numerusform>
            <numerusform>%n reports</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>layerbench::CaseDialog</name>
    <message numerus="yes">
        <source>%n cases</source>
        <translation>
            <numerusform>%n case</numerusform>
            <numerusform>%n cases</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>layerbench::ComparePage</name>
    <message numerus="yes">
        <source>%n more report(s): see Summary below.</source>
        <translation>
            <numerusform>%n more report: see Summary below.</numerusform>
            <numerusform>%n more reports: see Summary below.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>layerbench::CoveragePage</name>
    <message numerus="yes">
        <source>%n layer(s) checked.</source>
        <translation>
            <numerusform>%n layer checked.</numerusform>
            <numerusform>%n layers checked.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>layerbench::FileCommands</name>
    <message numerus="yes">
        <source>And %n more.</source>
        <translation>
            <numerusform>And %n more.</numerusform>
            <numerusform>And %n more.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>layerbench::FunctionDialog</name>
    <message numerus="yes">
        <source>%n case(s), starting with %1</source>
        <translation>
            <numerusform>%n case: %1</numerusform>
            <numerusform>%n cases, starting with %1</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>layerbench::LayerModel</name>
    <message numerus="yes">
        <source>%n cases</source>
        <translation>
            <numerusform>%n case</numerusform>
            <numerusform>%n cases</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>layerbench::Notices</name>
    <message numerus="yes">
        <source>%n file(s) skipped.</source>
        <translation>
            <numerusform>%n file skipped.</numerusform>
            <numerusform>%n files skipped.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n result(s) failed, first %1 on %2.</source>
        <translation>
            <numerusform>%n result failed: %1 on %2.</numerusform>
            <numerusform>%n results failed, the first of them %1 on %2.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>layerbench::OnnxDialog</name>
    <message numerus="yes">
        <source>%n case(s), starting with %1</source>
        <translation>
            <numerusform>%n case: %1</numerusform>
            <numerusform>%n cases, starting with %1</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>layerbench::WarningsLink</name>
    <message numerus="yes">
        <source>%n warning(s)</source>
        <translation>
            <numerusform>%n warning</numerusform>
            <numerusform>%n warnings</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>layerbench::Workspace</name>
    <message numerus="yes">
        <source>%n result(s)</source>
        <translation>
            <numerusform>%n result</numerusform>
            <numerusform>%n results</numerusform>
        </translation>
    </message>
</context>
</TS>
