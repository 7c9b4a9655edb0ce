<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="de_DE" sourcelanguage="en_US">
<context>
    <name>Actions</name>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Datei</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>Ö&amp;ffnen…</translation>
    </message>
    <message>
        <source>Open &amp;Folder…</source>
        <translation>&amp;Ordner öffnen…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+O</source>
        <translation>Ctrl+Shift+O</translation>
    </message>
    <message>
        <source>Open Folder as &amp;History…</source>
        <translation>Ordner als &amp;Verlauf öffnen…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+H</source>
        <translation>Ctrl+Shift+H</translation>
    </message>
    <message>
        <source>Open &amp;Recent</source>
        <translation>&amp;Zuletzt geöffnet</translation>
    </message>
    <message>
        <source>&amp;Close Report</source>
        <translation>Bericht s&amp;chließen</translation>
    </message>
    <message>
        <source>Ctrl+W</source>
        <translation>Ctrl+W</translation>
    </message>
    <message>
        <source>&amp;Save</source>
        <translation>&amp;Speichern</translation>
    </message>
    <message>
        <source>Save &amp;As…</source>
        <translation>Speichern &amp;unter…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+S</source>
        <translation>Ctrl+Shift+S</translation>
    </message>
    <message>
        <source>&amp;Export…</source>
        <translation>E&amp;xportieren…</translation>
    </message>
    <message>
        <source>Ctrl+E</source>
        <translation>Ctrl+E</translation>
    </message>
    <message>
        <source>Export Art&amp;ifacts…</source>
        <translation>&amp;Artefakte exportieren…</translation>
    </message>
    <message>
        <source>Open S&amp;uite…</source>
        <translation>Su&amp;ite öffnen…</translation>
    </message>
    <message>
        <source>Save Se&amp;lection as Suite…</source>
        <translation>Aus&amp;wahl als Suite speichern…</translation>
    </message>
    <message>
        <source>Se&amp;ttings…</source>
        <translation>&amp;Einstellungen…</translation>
    </message>
    <message>
        <source>Ctrl+,</source>
        <translation>Ctrl+,</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>&amp;Beenden</translation>
    </message>
    <message>
        <source>Ctrl+Q</source>
        <translation>Ctrl+Q</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>A&amp;usführen</translation>
    </message>
    <message>
        <source>Ctrl+R</source>
        <translation>Ctrl+R</translation>
    </message>
    <message>
        <source>&amp;Stop</source>
        <translation>&amp;Stoppen</translation>
    </message>
    <message>
        <source>Ctrl+.</source>
        <translation>Ctrl+.</translation>
    </message>
    <message>
        <source>R&amp;esume</source>
        <translation>F&amp;ortsetzen</translation>
    </message>
    <message>
        <source>Ctrl+Shift+R</source>
        <translation>Ctrl+Shift+R</translation>
    </message>
    <message>
        <source>Re&amp;try Failed Results</source>
        <translation>Fehlsc&amp;hläge wiederholen</translation>
    </message>
    <message>
        <source>Measure &amp;Undecided Cases More</source>
        <translation>Un&amp;klare Fälle weiter messen</translation>
    </message>
    <message>
        <source>Ctrl+M</source>
        <translation>Ctrl+M</translation>
    </message>
    <message>
        <source>&amp;Measure Selected Cases More</source>
        <translation>&amp;Ausgewählte Fälle weiter messen</translation>
    </message>
    <message>
        <source>Ctrl+Shift+M</source>
        <translation>Ctrl+Shift+M</translation>
    </message>
    <message>
        <source>Race Selected Cases as &amp;Variants</source>
        <translation>Gewählte Fälle als &amp;Varianten vergleichen</translation>
    </message>
    <message>
        <source>&amp;Add Case…</source>
        <translation>&amp;Fall hinzufügen…</translation>
    </message>
    <message>
        <source>Add M&amp;odel…</source>
        <translation>&amp;Modell hinzufügen…</translation>
    </message>
    <message>
        <source>Add &amp;Function…</source>
        <translation>Fu&amp;nktion hinzufügen…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+N</source>
        <translation>Ctrl+Shift+N</translation>
    </message>
    <message>
        <source>&amp;Look for Backends Again</source>
        <translation>&amp;Backends erneut suchen</translation>
    </message>
    <message>
        <source>Check the &amp;GPU…</source>
        <translation>&amp;GPU prüfen…</translation>
    </message>
    <message>
        <source>&amp;Copy Command to Repeat</source>
        <translation>Befehl zum &amp;Wiederholen kopieren</translation>
    </message>
    <message>
        <source>Ctrl+Shift+C</source>
        <translation>Ctrl+Shift+C</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>&amp;Ansicht</translation>
    </message>
    <message>
        <source>R&amp;esults</source>
        <translation>&amp;Ergebnisse</translation>
    </message>
    <message>
        <source>Ctrl+1</source>
        <translation>Ctrl+1</translation>
    </message>
    <message>
        <source>C&amp;ompare</source>
        <translation>&amp;Vergleich</translation>
    </message>
    <message>
        <source>Ctrl+2</source>
        <translation>Ctrl+2</translation>
    </message>
    <message>
        <source>Co&amp;verage</source>
        <translation>A&amp;bdeckung</translation>
    </message>
    <message>
        <source>Ctrl+3</source>
        <translation>Ctrl+3</translation>
    </message>
    <message>
        <source>&amp;Breakdown</source>
        <translation>Auf&amp;teilung</translation>
    </message>
    <message>
        <source>Ctrl+4</source>
        <translation>Ctrl+4</translation>
    </message>
    <message>
        <source>&amp;History</source>
        <translation>Ve&amp;rlauf</translation>
    </message>
    <message>
        <source>Ctrl+5</source>
        <translation>Ctrl+5</translation>
    </message>
    <message>
        <source>&amp;Filter Results</source>
        <translation>Ergebnisse &amp;filtern</translation>
    </message>
    <message>
        <source>Show Only This &amp;Case</source>
        <translation>&amp;Nur diesen Fall zeigen</translation>
    </message>
    <message>
        <source>Ctrl+I</source>
        <translation>Ctrl+I</translation>
    </message>
    <message>
        <source>Show &amp;All</source>
        <translation>&amp;Alle zeigen</translation>
    </message>
    <message>
        <source>Ctrl+0</source>
        <translation>Ctrl+0</translation>
    </message>
    <message>
        <source>A Row &amp;per Result</source>
        <translation>Eine &amp;Zeile je Ergebnis</translation>
    </message>
    <message>
        <source>&amp;Details</source>
        <translation>&amp;Details</translation>
    </message>
    <message>
        <source>&amp;Side Panel</source>
        <translation>&amp;Seitenleiste</translation>
    </message>
    <message>
        <source>&amp;Reset Layout</source>
        <translation>&amp;Layout zurücksetzen</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>&amp;Hilfe</translation>
    </message>
    <message>
        <source>&amp;How It Measures</source>
        <translation>So wird &amp;gemessen</translation>
    </message>
    <message>
        <source>Open &amp;Example Reports</source>
        <translation>&amp;Beispielberichte öffnen</translation>
    </message>
    <message>
        <source>&amp;About LayerBench</source>
        <translation>Über &amp;LayerBench</translation>
    </message>
    <message>
        <source>Quick</source>
        <translation>Schnell</translation>
    </message>
    <message>
        <source>Normal</source>
        <translation>Normal</translation>
    </message>
    <message>
        <source>Thorough</source>
        <translation>Gründlich</translation>
    </message>
    <message numerus="yes">
        <source>%n round(s)</source>
        <translation>
            <numerusform>%n Runde</numerusform>
            <numerusform>%n Runden</numerusform>
        </translation>
    </message>
    <message>
        <source>&amp;Effort</source>
        <translation>Auf&amp;wand</translation>
    </message>
    <message>
        <source>On</source>
        <translation>Auf</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>Öffnen</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>Export</translation>
    </message>
    <message>
        <source>Toolbar</source>
        <translation>Werkzeugleiste</translation>
    </message>
</context>
<context>
    <name>Advice</name>
    <message>
        <source>Advice</source>
        <translation>Hinweise</translation>
    </message>
    <message>
        <source>%1 of the time (%2) goes to converting layouts and types between nodes.</source>
        <translation>%1 der Zeit (%2) entfallen auf das Umwandeln von Layouts und Typen zwischen Knoten.</translation>
    </message>
    <message>
        <source>%1 of the time (%2) goes to nodes that only quantise or dequantise.</source>
        <translation>%1 der Zeit (%2) entfallen auf Knoten, die nur quantisieren oder dequantisieren.</translation>
    </message>
    <message>
        <source>%1 of the time goes to the library&apos;s slow reference kernels, most of all in %2 (%3).</source>
        <translation>%1 der Zeit entfallen auf die langsamen Referenzkernel der Bibliothek, vor allem in %2 (%3).</translation>
    </message>
    <message>
        <source>%1 takes %2 of the time, and reaches only %3 of this machine&apos;s peak.</source>
        <translation>%1 braucht %2 der Zeit und erreicht nur %3 des Peaks dieses Rechners.</translation>
    </message>
    <message>
        <source>%1 of the time goes to nodes that are bound by memory, such as %2 at %3 GB/s, so only fewer bytes can make them faster.</source>
        <translation>%1 der Zeit entfallen auf speichergebundene Knoten wie %2 mit %3 GB/s. Nur weniger Bytes machen sie schneller.</translation>
    </message>
    <message>
        <source>More threads do not help: it takes %1× as long on %2 as on %3.</source>
        <translation>Mehr Threads helfen nicht: Mit %2 dauert es %1× so lange wie mit %3.</translation>
    </message>
    <message>
        <source>This processor has no instructions for products in %1, which takes %2× as long as f32 here.</source>
        <translation>Dieser Prozessor hat keine Befehle für Produkte in %1, das hier %2× so lange braucht wie f32.</translation>
    </message>
</context>
<context>
    <name>Arguments</name>
    <message>
        <source>Unknown argument &apos;%1&apos;.</source>
        <translation>Unbekanntes Argument „%1“.</translation>
    </message>
    <message>
        <source>The value %1 follows a named argument, so it needs a name too.</source>
        <translation>Der Wert %1 folgt auf ein benanntes Argument und braucht daher auch einen Namen.</translation>
    </message>
    <message>
        <source>There are too many arguments.</source>
        <translation>Es sind zu viele Argumente.</translation>
    </message>
    <message>
        <source>The value %1 needs a name: no more than %2 can be given by position.</source>
        <translation>Der Wert %1 braucht einen Namen: Die Zahl der Positionsargumente ist auf %2 begrenzt.</translation>
    </message>
    <message>
        <source>The argument &apos;%1&apos; is given twice.</source>
        <translation>Das Argument „%1“ ist doppelt angegeben.</translation>
    </message>
    <message>
        <source>The argument &apos;%1&apos; is required.</source>
        <translation>Das Argument „%1“ ist erforderlich.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is negative (%2), but must be at least %3.</source>
        <translation>„%1“ ist negativ (%2), muss aber mindestens %3 sein.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; must be a whole number from %2 to %3, not %4.</source>
        <translation>„%1“ muss eine ganze Zahl von %2 bis %3 sein, nicht %4.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; must be an axis of the input, from %2 to %3, not %4.</source>
        <translation>„%1“ muss eine Achse der Eingabe sein, von %2 bis %3, nicht %4.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; must be one number or a tuple of %2, not %3.</source>
        <translation>„%1“ muss eine Zahl oder ein Tupel der Länge %2 sein, nicht %3.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; must be one number, or %2 numbers or pairs, not %3.</source>
        <translation>„%1“ muss eine Zahl oder ein Tupel der Länge %2 aus Zahlen oder Paaren sein, nicht %3.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; must be True or False, not %2.</source>
        <translation>„%1“ muss True oder False sein, nicht %2.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; must be a number from %2 to %3, not %4.</source>
        <translation>„%1“ muss eine Zahl von %2 bis %3 sein, nicht %4.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be &apos;%2&apos;.</source>
        <translation>„%1“ darf nicht „%2“ sein.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is supported only for neighbouring axes, not for %2.</source>
        <translation>„%1“ wird nur für benachbarte Achsen unterstützt, nicht für %2.</translation>
    </message>
    <message>
        <source>Leave out dtype=%1, and choose the data type for the run instead: with --dtypes, or in the window.</source>
        <translation>Lassen Sie dtype=%1 weg und wählen Sie den Datentyp stattdessen für den Lauf: mit --dtypes oder im Fenster.</translation>
    </message>
    <message>
        <source>The argument &apos;%1&apos; is supported only as %2, not as %3.</source>
        <translation>Das Argument „%1“ wird nur als %2 unterstützt, nicht als %3.</translation>
    </message>
    <message>
        <source>The argument &apos;%1&apos; is not supported. Leave it out.</source>
        <translation>Das Argument „%1“ wird nicht unterstützt. Lassen Sie es weg.</translation>
    </message>
</context>
<context>
    <name>Artifacts</name>
    <message>
        <source>Path</source>
        <translation>Pfad</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>Total size: about %1 in %2 files. Collisions: %3.</source>
        <translation>Gesamtgröße: etwa %1 in %2 Dateien. Kollisionen: %3.</translation>
    </message>
    <message>
        <source>The artifacts are in %1</source>
        <translation>Die Artefakte liegen in %1</translation>
    </message>
    <message>
        <source>By default TEST_UNDECLARED_OUTPUTS_DIR, else TEST_TMPDIR, else a new private folder under the system&apos;s temporary one.</source>
        <translation>Standard: TEST_UNDECLARED_OUTPUTS_DIR, sonst TEST_TMPDIR, sonst ein neuer privater Ordner im temporären Ordner des Systems.</translation>
    </message>
    <message>
        <source>List the paths, their total size and any collisions. Writes nothing.</source>
        <translation>Listet die Pfade, ihre Gesamtgröße und etwaige Kollisionen auf. Schreibt nichts.</translation>
    </message>
    <message>
        <source>Measures, and writes each case&apos;s tensors, results and plans to a folder.</source>
        <translation>Misst und schreibt die Tensoren, Ergebnisse und Pläne jedes Falls in einen Ordner.</translation>
    </message>
    <message>
        <source>something that is no case&apos;s artifacts</source>
        <translation>etwas, das zu keinem Fall gehört</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is the place of both %2 and %3.</source>
        <translation>„%1“ ist der Ort sowohl für %2 als auch für %3.</translation>
    </message>
    <message>
        <source>something else</source>
        <translation>etwas anderes</translation>
    </message>
    <message>
        <source>&apos;%1&apos; holds its own weights, so it has no artifacts. To repeat the run elsewhere, copy that file.</source>
        <translation>„%1“ enthält eigene Gewichte und hat daher keine Artefakte. Kopieren Sie diese Datei, um den Lauf anderswo zu wiederholen.</translation>
    </message>
    <message>
        <source>It is no folder.</source>
        <translation>Es ist kein Ordner.</translation>
    </message>
    <message>
        <source>Only Keras can build %1, with weights of its own, so it has no artifacts.</source>
        <translation>Nur Keras kann %1 aufbauen, mit eigenen Gewichten, daher gibt es dafür keine Artefakte.</translation>
    </message>
    <message>
        <source>A function makes its own inputs, so it has no artifacts.</source>
        <translation>Eine Funktion erzeugt ihre Eingaben selbst und hat daher keine Artefakte.</translation>
    </message>
    <message>
        <source>The folder cannot be made.</source>
        <translation>Der Ordner kann nicht angelegt werden.</translation>
    </message>
    <message>
        <source>Nothing was written.</source>
        <translation>Es wurde nichts geschrieben.</translation>
    </message>
    <message>
        <source>The artifacts need %1, and %2 are free.</source>
        <translation>Die Artefakte brauchen %1, frei sind %2.</translation>
    </message>
</context>
<context>
    <name>Backends</name>
    <message>
        <source>The worker &apos;%1&apos; is no program that can be run.</source>
        <translation>Der Worker „%1“ ist kein ausführbares Programm.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is neither a build of ONNX Runtime nor a folder that holds %2.</source>
        <translation>„%1“ ist weder ein Build von ONNX Runtime noch ein Ordner, der %2 enthält.</translation>
    </message>
</context>
<context>
    <name>Batch</name>
    <message>
        <source>%1 cannot have a batch size of %2. %3</source>
        <translation>%1 kann nicht die Batchgröße %2 haben. %3</translation>
    </message>
</context>
<context>
    <name>Breakdown</name>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 und %2 weitere</translation>
    </message>
    <message>
        <source>Case</source>
        <translation>Fall</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>Anzahl</translation>
    </message>
    <message>
        <source>%1, forward only</source>
        <translation>%1, nur vorwärts</translation>
    </message>
    <message>
        <source>Sum of the layers, each timed alone</source>
        <translation>Summe der einzeln gemessenen Layer</translation>
    </message>
    <message>
        <source>The costliest layer is %1 (%2), with %3% of the layers&apos; time on %4.</source>
        <translation>Der teuerste Layer ist %1 (%2), mit %3 % der Zeit aller Layer auf %4.</translation>
    </message>
    <message>
        <source>The costliest layers are %1 (%2), with %3% of the layers&apos; time on %4.</source>
        <translation>Die teuersten Layer sind %1 (%2), mit %3 % der Zeit aller Layer auf %4.</translation>
    </message>
    <message>
        <source>Kinds of layer without a time: %1.</source>
        <translation>Arten von Layern ohne Zeit: %1.</translation>
    </message>
    <message>
        <source>The whole model</source>
        <translation>Das ganze Modell</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>Anteil</translation>
    </message>
    <message>
        <source>%1 missing</source>
        <translation>%1 ohne Zeit</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>Layer</translation>
    </message>
</context>
<context>
    <name>CaseText</name>
    <message>
        <source>Expected only one layer, and then &apos;@&apos; and the input&apos;s shape,</source>
        <translation>Erwartet wurde nur ein Layer, dann &apos;@&apos; und die Shape der Eingabe,</translation>
    </message>
    <message>
        <source>Expected the name of a layer</source>
        <translation>Name eines Layers erwartet</translation>
    </message>
    <message>
        <source>Expected the name of an optimizer</source>
        <translation>Name eines Optimizers erwartet</translation>
    </message>
    <message>
        <source>Expected &apos;@&apos; and the input&apos;s shape</source>
        <translation>„@“ und Shape der Eingabe erwartet</translation>
    </message>
    <message>
        <source>Expected &apos;x&apos;, &apos;,&apos; or the end of the case</source>
        <translation>„x“, „,“ oder Ende des Falls erwartet</translation>
    </message>
    <message>
        <source>%1, but the text ends.</source>
        <translation>%1, aber der Text ist zu Ende.</translation>
    </message>
    <message>
        <source>%1 at &apos;%2&apos;.</source>
        <translation>%1 bei „%2“.</translation>
    </message>
    <message>
        <source>Expected &apos;,&apos; or &apos;%1&apos;</source>
        <translation>„,“ oder „%1“ erwartet</translation>
    </message>
    <message>
        <source>%1 %2 %3 is no finite number.</source>
        <translation>%1 %2 %3 ist keine endliche Zahl.</translation>
    </message>
    <message>
        <source>The brackets nest too deeply</source>
        <translation>Zu tief verschachtelte Klammern</translation>
    </message>
    <message>
        <source>Case text is never evaluated. Name an op, as in Lambda(square).</source>
        <translation>Falltext wird nie ausgewertet. Nennen Sie eine Operation, wie in Lambda(square).</translation>
    </message>
    <message>
        <source>Expected a closing quote</source>
        <translation>Schließendes Anführungszeichen erwartet</translation>
    </message>
    <message>
        <source>Expected a value</source>
        <translation>Wert erwartet</translation>
    </message>
    <message>
        <source>The size is too large</source>
        <translation>Zu hohe Größenangabe</translation>
    </message>
    <message>
        <source>Expected a size in place of None, such as the batch size.</source>
        <translation>Statt None wird eine Größe erwartet, etwa die Batchgröße.</translation>
    </message>
    <message>
        <source>Expected a size (as in 8x56x56x64)</source>
        <translation>Größe (wie in 8x56x56x64) erwartet</translation>
    </message>
    <message>
        <source>The size %1 is negative: sizes must be at least 1.</source>
        <translation>Die Größe %1 ist negativ: Größen müssen mindestens 1 sein.</translation>
    </message>
    <message>
        <source>A size is 0: sizes must be at least 1.</source>
        <translation>Eine Größe ist 0: Größen müssen mindestens 1 sein.</translation>
    </message>
    <message>
        <source>The case is longer than %1 characters.</source>
        <translation>Der Fall ist länger als %1 Zeichen.</translation>
    </message>
</context>
<context>
    <name>Catalog</name>
    <message>
        <source>%1 to %2</source>
        <translation>%1 bis %2</translation>
    </message>
    <message>
        <source>The input&apos;s shape is missing. It follows &apos;@&apos;, as in %1.</source>
        <translation>Die Shape der Eingabe fehlt. Sie folgt auf „@“, wie in %1.</translation>
    </message>
    <message>
        <source>The number of inputs must be %1, not %2. An example: %3.</source>
        <translation>Die Zahl der Eingaben muss %1 sein, nicht %2. Beispiel: %3.</translation>
    </message>
    <message>
        <source>An input needs %1 axes, batch included, but &apos;%2&apos; has %3. An example: %4.</source>
        <translation>Die Zahl der Achsen einer Eingabe muss samt Batch %1 sein, aber „%2“ hat %3. Beispiel: %4.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; holds %2, not %3. Its layers, its dropout or what is frozen differ, so it does other work.</source>
        <translation>„%1“ enthält %2, nicht %3. Die Schichten, das Dropout oder das Eingefrorene unterscheiden sich, es ist also andere Arbeit.</translation>
    </message>
    <message>
        <source>%1 is a model from a file. Name that file with --model, or open it in the window.</source>
        <translation>%1 ist ein Modell aus einer Datei. Geben Sie diese mit --model an oder öffnen Sie sie im Fenster.</translation>
    </message>
    <message>
        <source>Unknown optimizer &apos;%1&apos;.</source>
        <translation>Unbekannter Optimizer „%1“.</translation>
    </message>
    <message>
        <source>Unknown layer &apos;%1&apos;.</source>
        <translation>Unbekannter Layer „%1“.</translation>
    </message>
    <message>
        <source>A &apos;max_value&apos; below the &apos;threshold&apos; is not supported.</source>
        <translation>Ein „max_value“ unter „threshold“ wird nicht unterstützt.</translation>
    </message>
    <message>
        <source>&apos;shared_axes&apos; must be from 1 to %1, not %2.</source>
        <translation>„shared_axes“ muss zwischen 1 und %1 liegen, ist aber %2.</translation>
    </message>
    <message>
        <source>Activation</source>
        <translation>Aktivierung</translation>
    </message>
    <message>
        <source>&apos;num_key_value_heads&apos; (%1) must divide &apos;num_query_heads&apos; (%2).</source>
        <translation>„num_key_value_heads“ (%1) muss ein Teiler von „num_query_heads“ (%2) sein.</translation>
    </message>
    <message>
        <source>As in a Keras model, query and value must have as many features, not %1 and %2.</source>
        <translation>Wie in einem Keras-Modell müssen Query und Value gleich viele Features haben, nicht %1 und %2.</translation>
    </message>
    <message>
        <source>&apos;use_causal_mask&apos; is supported only with score_mode=dot.</source>
        <translation>„use_causal_mask“ wird nur mit score_mode=dot unterstützt.</translation>
    </message>
    <message>
        <source>Attention</source>
        <translation>Attention</translation>
    </message>
    <message>
        <source>Augmentation</source>
        <translation>Augmentierung</translation>
    </message>
    <message>
        <source>&apos;glu&apos; needs an even number of features, not %1.</source>
        <translation>„glu“ braucht eine gerade Zahl von Features, nicht %1.</translation>
    </message>
    <message>
        <source>&apos;groups&apos; (%1) must divide both the input&apos;s channels (%2) and &apos;filters&apos; (%3).</source>
        <translation>„groups“ (%1) muss sowohl die Kanalzahl der Eingabe (%2) als auch „filters“ (%3) teilen.</translation>
    </message>
    <message>
        <source>As in Keras, &apos;output_padding&apos; must be less than &apos;strides&apos;.</source>
        <translation>Wie in Keras muss „output_padding“ kleiner als „strides“ sein.</translation>
    </message>
    <message>
        <source>Convolution</source>
        <translation>Faltung</translation>
    </message>
    <message>
        <source>Core</source>
        <translation>Basis</translation>
    </message>
    <message>
        <source>&apos;equation&apos; must be like abc,cd-&gt;abd or ...a,ab-&gt;...b, with no letter twice in a term, not %1.</source>
        <translation>„equation“ muss die Form abc,cd-&gt;abd oder ...a,ab-&gt;...b haben, ohne doppelte Buchstaben in einem Term, nicht %1.</translation>
    </message>
    <message>
        <source>Nothing gives the size of &apos;%1&apos; in the equation.</source>
        <translation>Die Größe von „%1“ in der Gleichung ist nirgends festgelegt.</translation>
    </message>
    <message>
        <source>The equation %1 does not fit an input of rank %2.</source>
        <translation>Die Gleichung %1 passt nicht zu einer Eingabe vom Rang %2.</translation>
    </message>
    <message>
        <source>The number of sizes in &apos;output_shape&apos; must be %1, not %2.</source>
        <translation>„output_shape“ muss die Länge %1 haben, nicht %2.</translation>
    </message>
    <message>
        <source>&apos;output_shape&apos; needs a number for &apos;%1&apos;, which is an axis of the kernel.</source>
        <translation>„output_shape“ braucht eine Zahl für „%1“, eine Achse des Kernels.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is %2 in the input, but %3 in the output.</source>
        <translation>„%1“ ist in der Eingabe %2, in der Ausgabe aber %3.</translation>
    </message>
    <message>
        <source>&apos;bias_axes&apos; must be letters of the equation&apos;s output, not %1.</source>
        <translation>„bias_axes“ muss aus Buchstaben der Ausgabe der Gleichung bestehen, nicht aus %1.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; over the batch is not supported.</source>
        <translation>„%1“ über den Batch wird nicht unterstützt.</translation>
    </message>
    <message>
        <source>The inputs must have one batch size, not %1 and %2.</source>
        <translation>Die Eingaben müssen dieselbe Batchgröße haben, nicht %1 und %2.</translation>
    </message>
    <message>
        <source>&apos;axes&apos; must name an axis of %1 other than the batch, not %2.</source>
        <translation>„axes“ muss eine Achse von %1 außer der Batch-Achse nennen, nicht %2.</translation>
    </message>
    <message>
        <source>Merge</source>
        <translation>Verknüpfung</translation>
    </message>
    <message>
        <source>As in Keras, &apos;axis&apos; must include the last axis.</source>
        <translation>Wie in Keras muss „axis“ die letzte Achse enthalten.</translation>
    </message>
    <message>
        <source>&apos;axis&apos; cannot be that of the batch.</source>
        <translation>„axis“ darf nicht die Batch-Achse sein.</translation>
    </message>
    <message>
        <source>&apos;groups&apos; (%1) must divide the input&apos;s channels (%2).</source>
        <translation>„groups“ (%1) muss die Kanalzahl der Eingabe (%2) teilen.</translation>
    </message>
    <message>
        <source>Normalization</source>
        <translation>Normalisierung</translation>
    </message>
    <message>
        <source>&apos;padding&apos; must be less than &apos;pool_size&apos;.</source>
        <translation>&apos;padding&apos; muss kleiner als &apos;pool_size&apos; sein.</translation>
    </message>
    <message>
        <source>Pooling</source>
        <translation>Pooling</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has %2 numbers, but the number of channels is %3.</source>
        <translation>„%1“ hat %2 Zahlen, die Kanalzahl ist aber %3.</translation>
    </message>
    <message>
        <source>As in Keras, &apos;mean&apos; and &apos;variance&apos; come together.</source>
        <translation>Wie in Keras sind „mean“ und „variance“ nur zusammen erlaubt.</translation>
    </message>
    <message>
        <source>&apos;axis&apos; is supported only as the last axis.</source>
        <translation>„axis“ wird nur als letzte Achse unterstützt.</translation>
    </message>
    <message>
        <source>Preprocessing</source>
        <translation>Vorverarbeitung</translation>
    </message>
    <message>
        <source>Unknown cell &apos;%1&apos;.</source>
        <translation>Unbekannte Zelle „%1“.</translation>
    </message>
    <message>
        <source>&apos;layer&apos; must be a recurrent layer such as LSTM, not %1.</source>
        <translation>„layer“ muss ein rekurrenter Layer wie LSTM sein, nicht %1.</translation>
    </message>
    <message>
        <source>&apos;go_backwards&apos; is not supported in a layer that runs both ways.</source>
        <translation>„go_backwards“ wird in einem bidirektionalen Layer nicht unterstützt.</translation>
    </message>
    <message>
        <source>Recurrent</source>
        <translation>Rekurrent</translation>
    </message>
    <message>
        <source>&apos;noise_shape&apos; must have 1, None or the input&apos;s own size for each axis of %1, but is %2.</source>
        <translation>„noise_shape“ muss für jede Achse von %1 entweder 1, None oder die Größe der Eingabe enthalten, ist aber %2.</translation>
    </message>
    <message>
        <source>Regularization</source>
        <translation>Regularisierung</translation>
    </message>
    <message>
        <source>&apos;target_shape&apos; must fit an example&apos;s size of %1, with at most one -1, but is %2.</source>
        <translation>„target_shape“ muss zur Größe %1 eines Beispiels passen, mit höchstens einer -1, ist aber %2.</translation>
    </message>
    <message>
        <source>&apos;dims&apos; must hold each of the axes 1 to %1 once, but is %2.</source>
        <translation>„dims“ muss jede der Achsen 1 bis %1 einmal enthalten, ist aber %2.</translation>
    </message>
    <message>
        <source>Reshaping</source>
        <translation>Umformung</translation>
    </message>
    <message>
        <source>It cannot take an input with %1 axes.</source>
        <translation>Eine Eingabe vom Rang %1 ist nicht möglich.</translation>
    </message>
    <message>
        <source>&apos;activation&apos; cannot be the layer &apos;%1&apos;.</source>
        <translation>&apos;activation&apos; kann nicht der Layer &apos;%1&apos; sein.</translation>
    </message>
    <message>
        <source>&apos;group_size&apos; must be 16, 32, 64, 128 or 256, not %1.</source>
        <translation>&apos;group_size&apos; muss 16, 32, 64, 128 oder 256 sein, nicht %1.</translation>
    </message>
    <message>
        <source>The dilated kernel is too large.</source>
        <translation>Der dilatierte Kernel ist zu groß.</translation>
    </message>
    <message>
        <source>As in Keras, &apos;strides&apos; and &apos;dilation_rate&apos; cannot both exceed 1.</source>
        <translation>Wie in Keras dürfen „strides“ und „dilation_rate“ nicht beide größer als 1 sein.</translation>
    </message>
    <message>
        <source>So that no window lies wholly on padding, &apos;padding&apos; may be at most half the window, and &apos;dilation_rate&apos; at most the input&apos;s size.</source>
        <translation>Damit kein Fenster ganz im Padding liegt, darf „padding“ höchstens halb so groß wie das Fenster und „dilation_rate“ höchstens so groß wie die Eingabe sein.</translation>
    </message>
    <message>
        <source>&apos;inner_iters&apos; may be at most %1.</source>
        <translation>„inner_iters“ darf höchstens %1 sein.</translation>
    </message>
    <message>
        <source>The input is the total to begin with, so its shape must be 1.</source>
        <translation>Die Eingabe ist der Startwert der Summe, daher muss ihre Shape 1 sein.</translation>
    </message>
    <message>
        <source>Tensor operations</source>
        <translation>Tensoroperationen</translation>
    </message>
    <message>
        <source>&apos;layer&apos; must be a Keras layer with one input, not %1.</source>
        <translation>„layer“ muss ein Keras-Layer mit einer Eingabe sein, nicht %1.</translation>
    </message>
    <message>
        <source>This %1 is not supported inside it, since it couples the examples of a batch.</source>
        <translation>%1 wird darin so nicht unterstützt, da der Layer die Beispiele eines Batches koppelt.</translation>
    </message>
    <message>
        <source>A stack cannot hold &apos;%1&apos;.</source>
        <translation>Ein Stapel kann &apos;%1&apos; nicht enthalten.</translation>
    </message>
    <message>
        <source>&apos;depth&apos; may be at most %1.</source>
        <translation>&apos;depth&apos; darf höchstens %1 sein.</translation>
    </message>
    <message>
        <source>&apos;index&apos; cannot be %1.</source>
        <translation>&apos;index&apos; kann nicht %1 sein.</translation>
    </message>
    <message>
        <source>The index does not fit an input with %1 axes.</source>
        <translation>Der Index passt nicht zu einer Eingabe mit %1 Achsen.</translation>
    </message>
    <message>
        <source>The index %1 takes nothing of an axis of %2.</source>
        <translation>Der Index %1 wählt nichts aus einer Achse der Größe %2.</translation>
    </message>
    <message>
        <source>Leave out training=True. The passes backward and train run a layer in training mode.</source>
        <translation>Lassen Sie training=True weg. Die Passes backward und train führen einen Layer im Trainingsmodus aus.</translation>
    </message>
    <message>
        <source>The line declares an input of %1, and the shape after &apos;@&apos; is %2. Give only one of them.</source>
        <translation>Die Zeile nennt eine Eingabe von %1, und die Shape nach &apos;@&apos; ist %2. Geben Sie nur eine davon an.</translation>
    </message>
    <message>
        <source>nn.%1 cannot be read from a line. Return it from a function, and name that with --model FILE.py:NAME.</source>
        <translation>nn.%1 lässt sich nicht aus einer Zeile lesen. Geben Sie es aus einer Funktion zurück und nennen Sie diese mit --model FILE.py:NAME.</translation>
    </message>
    <message>
        <source>The input&apos;s shape is missing. It follows &apos;@&apos;, in PyTorch&apos;s own order, as in @8x64x56x56.</source>
        <translation>Die Shape der Eingabe fehlt. Sie folgt auf &apos;@&apos;, in der Reihenfolge von PyTorch, wie in @8x64x56x56.</translation>
    </message>
    <message>
        <source>Its input needs %1 axes, batch included, but &apos;%2&apos; has %3.</source>
        <translation>Die Eingabe braucht %1 Achsen einschließlich des Batches, aber &apos;%2&apos; hat %3.</translation>
    </message>
    <message>
        <source>The layer takes %1 features, and the input has %2.</source>
        <translation>Der Layer erwartet %1 Features, und die Eingabe hat %2.</translation>
    </message>
    <message>
        <source>The layer takes %1 channels, and the input has %2. In PyTorch, the channels are the axis after the batch.</source>
        <translation>Der Layer erwartet %1 Kanäle, und die Eingabe hat %2. In PyTorch sind die Kanäle die Achse nach dem Batch.</translation>
    </message>
    <message>
        <source>With %1, it cannot be read from a line. Return it from a function, and name that with --model FILE.py:NAME.</source>
        <translation>Mit %1 lässt es sich nicht aus einer Zeile lesen. Geben Sie es aus einer Funktion zurück und nennen Sie diese mit --model FILE.py:NAME.</translation>
    </message>
    <message>
        <source>The layer takes an input that ends in %1, and the input is %2.</source>
        <translation>Der Layer erwartet eine Eingabe, die auf %1 endet, und die Eingabe ist %2.</translation>
    </message>
    <message>
        <source>&apos;num_heads&apos; (%1) must divide &apos;embed_dim&apos; (%2).</source>
        <translation>&apos;num_heads&apos; (%1) muss &apos;embed_dim&apos; (%2) teilen.</translation>
    </message>
    <message>
        <source>As in PyTorch, padding=same needs a stride of 1.</source>
        <translation>Wie in PyTorch braucht padding=same eine Schrittweite von 1.</translation>
    </message>
    <message>
        <source>As in PyTorch, &apos;padding&apos; may be at most half of &apos;kernel_size&apos;.</source>
        <translation>Wie in PyTorch darf &apos;padding&apos; höchstens die Hälfte von &apos;kernel_size&apos; sein.</translation>
    </message>
    <message>
        <source>Is this PyTorch&apos;s %1 or Keras&apos;s %2? They read these arguments or this shape differently. Write nn.%1 or %2.</source>
        <translation>Ist dies %1 von PyTorch oder %2 von Keras? Sie lesen diese Argumente oder diese Shape verschieden. Schreiben Sie nn.%1 oder %2.</translation>
    </message>
    <message>
        <source>A rotary embedding turns pairs of features, so a head&apos;s size (%1) must be even.</source>
        <translation>Ein Rotary Embedding dreht Paare von Merkmalen, daher muss die Größe eines Kopfes (%1) gerade sein.</translation>
    </message>
    <message>
        <source>&apos;num_query_heads&apos; (%1) must divide the number of features (%2), or else give &apos;head_dim&apos;.</source>
        <translation>&apos;num_query_heads&apos; (%1) muss die Zahl der Merkmale (%2) teilen. Geben Sie sonst &apos;head_dim&apos; an.</translation>
    </message>
    <message>
        <source>Language models</source>
        <translation>Sprachmodelle</translation>
    </message>
</context>
<context>
    <name>Chart</name>
    <message>
        <source>The report has no backend &apos;%1&apos;.</source>
        <translation>Der Bericht hat kein Backend „%1“.</translation>
    </message>
    <message>
        <source>Drawn against %1. --against takes: %2.</source>
        <translation>Aufgetragen über %1. Möglich für --against: %2.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is no number that was swept.</source>
        <translation>„%1“ ist keine Zahl, die ein Sweep variiert hat.</translation>
    </message>
    <message>
        <source>There is no source &apos;%1&apos;.</source>
        <translation>Es gibt keine Quelle „%1“.</translation>
    </message>
    <message>
        <source>--rename needs OLD=NEW, not &apos;%1&apos;.</source>
        <translation>--rename braucht ALT=NEU, nicht „%1“.</translation>
    </message>
    <message>
        <source>Nothing in the chart is called &apos;%1&apos;.</source>
        <translation>Nichts im Diagramm heißt „%1“.</translation>
    </message>
    <message>
        <source>--%1 needs a length such as 85mm, 3.3in or 1600px, not &apos;%2&apos;.</source>
        <translation>--%1 braucht eine Länge wie 85mm, 3.3in oder 1600px, nicht „%2“.</translation>
    </message>
    <message>
        <source>Name the chart&apos;s file with --output: a .png, .svg or .pdf.</source>
        <translation>Geben Sie die Datei des Diagramms mit --output an: .png, .svg oder .pdf.</translation>
    </message>
    <message>
        <source>%1. The swarm of a single case shows its samples.</source>
        <translation>%1. Der Schwarm eines einzelnen Falls zeigt dessen Messwerte.</translation>
    </message>
    <message>
        <source>--against applies to --kind %1.</source>
        <translation>--against gilt für --kind %1.</translation>
    </message>
    <message>
        <source>A chart as .png, .svg or .pdf; a table as .csv, .md or .tex; a page with the answer, a chart, tables and the method as .html; a report as .json.</source>
        <translation>Ein Diagramm als .png, .svg oder .pdf; eine Tabelle als .csv, .md oder .tex; eine Seite mit Antwort, Diagramm, Tabellen und Methode als .html; ein Bericht als .json.</translation>
    </message>
    <message>
        <source>mean, median (the default), min, max or all.</source>
        <translation>mean, median (Standard), min, max oder all.</translation>
    </message>
    <message>
        <source>The axis: backend (a swarm&apos;s default), case (that of bars and boxes), or any other field, swept value, tag or column.</source>
        <translation>Die Achse: backend (Vorgabe beim Schwarm), case (bei Balken und Boxen) oder ein anderes Feld, ein variierter Wert, ein Tag oder eine Spalte.</translation>
    </message>
    <message>
        <source>Likewise for the colours.</source>
        <translation>Ebenso für die Farben.</translation>
    </message>
    <message>
        <source>A line chart&apos;s axis: a swept value such as batch, or threads. By default, the one with the most steps. A history&apos;s: date (the default) or a tag.</source>
        <translation>Die Achse eines Liniendiagramms: ein variierter Wert wie batch, oder threads. Standard: der mit den meisten Schritten. Die eines Verlaufs: date (Standard) oder ein Tag.</translation>
    </message>
    <message>
        <source>time (the default), throughput or speedup. For language models, also tokens or memory-roof.</source>
        <translation>time (Standard), throughput oder speedup. Für Sprachmodelle auch tokens oder memory-roof.</translation>
    </message>
    <message>
        <source>The backend that speed-ups are over. To compare several reports, one of them.</source>
        <translation>Das Backend, auf das sich Speedups beziehen. Beim Vergleich mehrerer Berichte einer von ihnen.</translation>
    </message>
    <message>
        <source>How reports are compared: auto (the default), contender or best.</source>
        <translation>Wie Berichte verglichen werden: auto (Standard), contender oder best.</translation>
    </message>
    <message>
        <source>auto (the default), linear or log.</source>
        <translation>auto (Standard), linear oder log.</translation>
    </message>
    <message>
        <source>Replaces the automatic title.</source>
        <translation>Ersetzt den automatischen Titel.</translation>
    </message>
    <message>
        <source>Only the plot, its axes and its legend. The caption is printed instead.</source>
        <translation>Nur die Zeichenfläche, ihre Achsen und die Legende. Die Bildunterschrift wird stattdessen ausgegeben.</translation>
    </message>
    <message>
        <source>The title of the axis under the plot.</source>
        <translation>Der Titel der Achse unter der Zeichenfläche.</translation>
    </message>
    <message>
        <source>The title of the axis on its left.</source>
        <translation>Der Titel der Achse links davon.</translation>
    </message>
    <message>
        <source>Gives a backend, a case or another series a new name. May be repeated.</source>
        <translation>Gibt einem Backend, einem Fall oder einer anderen Reihe einen neuen Namen. Mehrfach möglich.</translation>
    </message>
    <message>
        <source>Hatches the bars, for print without colour.</source>
        <translation>Schraffiert die Balken, für den Druck ohne Farbe.</translation>
    </message>
    <message>
        <source>Draws a breakdown&apos;s bars as 100% each.</source>
        <translation>Zeichnet jeden Balken einer Aufteilung als 100 %.</translation>
    </message>
    <message>
        <source>page (the default), column for a paper&apos;s column, or slide.</source>
        <translation>page (Standard), column für die Spalte eines Papers oder slide.</translation>
    </message>
    <message>
        <source>Such as 85mm, 3.3in or 1600px.</source>
        <translation>Etwa 85mm, 3.3in oder 1600px.</translation>
    </message>
    <message>
        <source>A chart grows beyond it rather than clip a label.</source>
        <translation>Ein Diagramm wächst darüber hinaus, statt eine Beschriftung abzuschneiden.</translation>
    </message>
    <message>
        <source>A PNG&apos;s pixels per inch.</source>
        <translation>Pixel pro Zoll eines PNG.</translation>
    </message>
    <message>
        <source>Of the labels.</source>
        <translation>Gilt für die Beschriftungen.</translation>
    </message>
    <message>
        <source>Exports saved reports as a chart, a table or a page.</source>
        <translation>Exportiert gespeicherte Berichte als Diagramm, Tabelle oder Seite.</translation>
    </message>
</context>
<context>
    <name>Charts</name>
    <message>
        <source>Speed-up over %1</source>
        <translation>Speedup gegenüber %1</translation>
    </message>
    <message>
        <source>Throughput</source>
        <translation>Durchsatz</translation>
    </message>
    <message>
        <source>1 logical core</source>
        <translation>1 logischer Kern</translation>
    </message>
    <message numerus="yes">
        <source>%n logical cores</source>
        <translation>
            <numerusform>%n logischer Kern</numerusform>
            <numerusform>%n logische Kerne</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 time</source>
        <translation>%1 der Zeit</translation>
    </message>
    <message>
        <source>Pass not stated</source>
        <translation>Pass nicht angegeben</translation>
    </message>
    <message>
        <source>The mean stands in where no median was recorded.</source>
        <translation>Wo kein Median erfasst wurde, steht der Mittelwert.</translation>
    </message>
    <message>
        <source>The median stands in where no mean was recorded.</source>
        <translation>Wo kein Mittelwert erfasst wurde, steht der Median.</translation>
    </message>
    <message>
        <source>Not recorded</source>
        <translation>Nicht erfasst</translation>
    </message>
    <message>
        <source>%1: the clear winner by the median, within one report, data type and thread count.</source>
        <translation>%1: der klare Sieger nach dem Median, je Bericht, Datentyp und Threadzahl.</translation>
    </message>
    <message>
        <source>%1: the clear winner, by the median.</source>
        <translation>%1: der klare Sieger nach dem Median.</translation>
    </message>
    <message>
        <source>%1 LayerBench&apos;s own code, on one side or both</source>
        <translation>%1 Eigener Code von LayerBench, auf einer Seite oder beiden</translation>
    </message>
    <message>
        <source>%1 LayerBench&apos;s own code, not the library&apos;s</source>
        <translation>%1 Eigener Code von LayerBench, nicht der Bibliothek</translation>
    </message>
    <message>
        <source>%1 (%2).</source>
        <translation>%1 (%2).</translation>
    </message>
    <message>
        <source>Unpaired, since the two could not be loaded together: %1.</source>
        <translation>Ungepaart, da beide nicht zugleich geladen werden konnten: %1.</translation>
    </message>
    <message>
        <source>Geometric means leave out what is marked %1 (%2).</source>
        <translation>Geometrische Mittel lassen weg, was mit %1 markiert ist (%2).</translation>
    </message>
    <message>
        <source>Geometric means leave out differing outputs, and times with no undisturbed round (%1).</source>
        <translation>Geometrische Mittel lassen abweichende Ausgaben und Zeiten ohne ungestörte Runde weg (%1).</translation>
    </message>
    <message>
        <source>%1, layer by layer</source>
        <translation>%1, Layer für Layer</translation>
    </message>
    <message>
        <source>%1, against %2</source>
        <translation>%1, über %2</translation>
    </message>
    <message>
        <source>%1, by %2</source>
        <translation>%1, nach %2</translation>
    </message>
    <message numerus="yes">
        <source>%n cases</source>
        <translation>
            <numerusform>%n Fall</numerusform>
            <numerusform>%n Fälle</numerusform>
        </translation>
    </message>
    <message>
        <source>Not all results could be checked</source>
        <translation>Nicht alle Ergebnisse waren prüfbar</translation>
    </message>
    <message>
        <source>Lower is better</source>
        <translation>Niedriger ist besser</translation>
    </message>
    <message>
        <source>Higher is better</source>
        <translation>Höher ist besser</translation>
    </message>
    <message>
        <source>Time per example</source>
        <translation>Zeit pro Beispiel</translation>
    </message>
    <message>
        <source>Time per call</source>
        <translation>Zeit pro Aufruf</translation>
    </message>
    <message>
        <source>Examples per second</source>
        <translation>Beispiele pro Sekunde</translation>
    </message>
    <message>
        <source>Calls per second</source>
        <translation>Aufrufe pro Sekunde</translation>
    </message>
    <message>
        <source>Tokens per second</source>
        <translation>Tokens pro Sekunde</translation>
    </message>
    <message>
        <source>Share of the memory roof</source>
        <translation>Anteil an der Speicherbandbreite</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>Not drawn: %1.</source>
        <translation>Nicht dargestellt: %1.</translation>
    </message>
    <message>
        <source>All series are switched off. Click one in the legend to show it.</source>
        <translation>Alle Reihen sind ausgeblendet. Ein Klick in der Legende blendet eine ein.</translation>
    </message>
    <message>
        <source>Thinned to %L1 of %L2 points; extremes are kept.</source>
        <translation>Auf %L1 von %L2 Punkten ausgedünnt; Extremwerte bleiben erhalten.</translation>
    </message>
    <message>
        <source>Points: %1.</source>
        <translation>Punkte: %1.</translation>
    </message>
    <message>
        <source>Shaded: the lead changes, with a winner on each side.</source>
        <translation>Schattiert: Führungswechsel, mit einem Sieger auf jeder Seite.</translation>
    </message>
    <message>
        <source>Several lines share a colour. A filter tells them apart.</source>
        <translation>Mehrere Linien haben dieselbe Farbe. Ein Filter trennt sie.</translation>
    </message>
    <message numerus="yes">
        <source>%n more crossover(s) are not marked.</source>
        <translation>
            <numerusform>%n weiterer Führungswechsel ist nicht markiert.</numerusform>
            <numerusform>%n weitere Führungswechsel sind nicht markiert.</numerusform>
        </translation>
    </message>
    <message>
        <source>A line needs results that differ in one number. Run a sweep, such as Dense(256)@{1..256*2}x768, or several thread counts.</source>
        <translation>Eine Linie braucht Ergebnisse, die sich in einer Zahl unterscheiden. Messen Sie einen Sweep wie Dense(256)@{1..256*2}x768 oder mehrere Thread-Zahlen.</translation>
    </message>
    <message>
        <source>Time relative to the start</source>
        <translation>Zeit relativ zum Anfang</translation>
    </message>
    <message>
        <source>A history needs reports that have a date, or the tag that it is drawn against.</source>
        <translation>Ein Verlauf braucht Berichte mit einem Datum oder mit dem Tag, über dem er gezeichnet wird.</translation>
    </message>
    <message>
        <source>None of the results shown has this figure yet.</source>
        <translation>Noch keines der gezeigten Ergebnisse hat diesen Wert.</translation>
    </message>
    <message>
        <source>Failure</source>
        <translation>Fehlschlag</translation>
    </message>
    <message>
        <source>Points: one for each report. Bold lines: the level between steps.</source>
        <translation>Punkte: einer je Bericht. Fette Linien: das Niveau zwischen Sprüngen.</translation>
    </message>
    <message>
        <source>History</source>
        <translation>Verlauf</translation>
    </message>
    <message>
        <source>%1; for many reports in their order, %2</source>
        <translation>%1; für viele Berichte in ihrer Reihenfolge %2</translation>
    </message>
    <message>
        <source>FLOP per second</source>
        <translation>FLOP pro Sekunde</translation>
    </message>
    <message numerus="yes">
        <source>%n other result(s) lie on no line.</source>
        <translation>
            <numerusform>%n weiteres Ergebnis liegt auf keiner Linie.</numerusform>
            <numerusform>%n weitere Ergebnisse liegen auf keiner Linie.</numerusform>
        </translation>
    </message>
    <message>
        <source>Bars: %1.</source>
        <translation>Balken: %1.</translation>
    </message>
    <message>
        <source>All bars are relative to the baseline&apos;s median time.</source>
        <translation>Alle Balken sind relativ zur Medianzeit der Baseline.</translation>
    </message>
    <message>
        <source>Whiskers: 5th to 95th percentile of the samples.</source>
        <translation>Whisker: 5. bis 95. Perzentil der Messwerte.</translation>
    </message>
    <message>
        <source>Boxes: quartiles of the samples, and the result&apos;s median. Whiskers: the farthest samples within 1.5 interquartile ranges. Rings: outliers.</source>
        <translation>Boxen: Quartile der Messwerte und Median des Ergebnisses. Whisker: die äußersten Messwerte innerhalb von 1,5 Interquartilsabständen. Ringe: Ausreißer.</translation>
    </message>
    <message>
        <source>Each round counts the same.</source>
        <translation>Jede Runde zählt gleich.</translation>
    </message>
    <message>
        <source>Filled points: results with too few samples for a box.</source>
        <translation>Gefüllte Punkte: Ergebnisse mit zu wenigen Messwerten für eine Box.</translation>
    </message>
    <message>
        <source>Figures: %1.</source>
        <translation>Zahlen: %1.</translation>
    </message>
    <message>
        <source>No model&apos;s layers have been timed. Run a model with its breakdown.</source>
        <translation>Von keinem Modell wurden die Layer gemessen. Messen Sie ein Modell samt Aufteilung.</translation>
    </message>
    <message>
        <source>Segments: the median time of a layer alone, times its count. Nothing is fused between them, and their data stay in the caches.</source>
        <translation>Segmente: die Medianzeit eines Layers allein, mal seine Anzahl. Zwischen ihnen wird nichts fusioniert, und ihre Daten bleiben in den Caches.</translation>
    </message>
    <message>
        <source>Share of the layers&apos; time (%)</source>
        <translation>Anteil an der Zeit der Layer (%)</translation>
    </message>
    <message>
        <source>%1%</source>
        <translation>%1&#xa0;%</translation>
    </message>
    <message>
        <source>%1; for a model&apos;s layers, %2</source>
        <translation>%1; für die Layer eines Modells %2</translation>
    </message>
    <message>
        <source>run %1</source>
        <translation>Lauf %1</translation>
    </message>
    <message>
        <source>Geometric mean</source>
        <translation>Geometrisches Mittel</translation>
    </message>
    <message>
        <source>%1: not stated</source>
        <translation>%1: nicht angegeben</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>The chart is too large. Choose SVG, a lower resolution or fewer results.</source>
        <translation>Das Diagramm ist zu groß. Wählen Sie SVG, eine geringere Auflösung oder weniger Ergebnisse.</translation>
    </message>
    <message>
        <source>There are no results to draw.</source>
        <translation>Es gibt keine Ergebnisse zum Darstellen.</translation>
    </message>
    <message>
        <source>The text size must be from 4 to 72 points.</source>
        <translation>Die Schriftgröße muss zwischen 4 und 72 Punkt liegen.</translation>
    </message>
    <message>
        <source>The width must be from 10 to 5000 mm, and the height at most 5000 mm.</source>
        <translation>Die Breite muss zwischen 10 und 5000 mm liegen, die Höhe darf höchstens 5000 mm betragen.</translation>
    </message>
    <message>
        <source>The chart is too narrow for text of this size. Make it wider, or the text smaller.</source>
        <translation>Das Diagramm ist zu schmal für diese Schriftgröße. Machen Sie es breiter oder die Schrift kleiner.</translation>
    </message>
    <message>
        <source>The resolution must be from 10 to 2400 dots per inch.</source>
        <translation>Die Auflösung muss zwischen 10 und 2400 dpi liegen.</translation>
    </message>
    <message>
        <source>Swarm</source>
        <translation>Schwarm</translation>
    </message>
    <message>
        <source>Bar</source>
        <translation>Balken</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>Messwerte</translation>
    </message>
    <message>
        <source>Box</source>
        <translation>Box</translation>
    </message>
    <message>
        <source>Speed-up</source>
        <translation>Speedup</translation>
    </message>
    <message>
        <source>Heat map</source>
        <translation>Heatmap</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>Linie</translation>
    </message>
    <message>
        <source>Breakdown</source>
        <translation>Aufteilung</translation>
    </message>
    <message>
        <source>No baseline</source>
        <translation>Keine Baseline</translation>
    </message>
    <message>
        <source>Only in baseline</source>
        <translation>Nur in Baseline</translation>
    </message>
    <message>
        <source>Best of %1</source>
        <translation>Bestes aus %1</translation>
    </message>
    <message>
        <source>Geometric mean of all of %1: %2.</source>
        <translation>Geometrisches Mittel über alles aus %1: %2.</translation>
    </message>
    <message>
        <source>Baseline results of backends that %1 lacks: %2.</source>
        <translation>Baseline-Ergebnisse von Backends, die in %1 fehlen: %2.</translation>
    </message>
    <message>
        <source>Best: the fastest backend on each case, against the baseline&apos;s fastest.</source>
        <translation>Bestes: das je Fall schnellste Backend gegen das schnellste der Baseline.</translation>
    </message>
    <message>
        <source>A comparison needs two reports, or two backends in one report, with a case in common.</source>
        <translation>Ein Vergleich braucht zwei Berichte oder zwei Backends in einem Bericht, mit einem gemeinsamen Fall.</translation>
    </message>
    <message>
        <source>Nothing to compare: no result shown has a timed counterpart in the baseline, %1.</source>
        <translation>Nichts zu vergleichen: Kein gezeigtes Ergebnis hat ein gemessenes Gegenstück in der Baseline (%1).</translation>
    </message>
    <message>
        <source>No samples</source>
        <translation>Keine Messwerte</translation>
    </message>
    <message>
        <source>No arithmetic</source>
        <translation>Keine Arithmetik</translation>
    </message>
    <message>
        <source>No operation count</source>
        <translation>Keine Operationszahl</translation>
    </message>
    <message>
        <source>Not timed</source>
        <translation>Nicht gemessen</translation>
    </message>
    <message>
        <source>Per example only</source>
        <translation>Nur pro Beispiel</translation>
    </message>
    <message>
        <source>A time per example cannot be set against a time per call.</source>
        <translation>Eine Zeit pro Beispiel ist mit einer Zeit pro Aufruf nicht vergleichbar.</translation>
    </message>
    <message>
        <source>Not from memory</source>
        <translation>Nicht aus dem Hauptspeicher</translation>
    </message>
    <message>
        <source>No tokens</source>
        <translation>Keine Tokens</translation>
    </message>
    <message>
        <source>%1: %2.</source>
        <translation>%1: %2.</translation>
    </message>
    <message>
        <source>Cells: the baseline&apos;s time over the result&apos;s.</source>
        <translation>Zellen: Zeit der Baseline geteilt durch die des Ergebnisses.</translation>
    </message>
    <message>
        <source>In brackets, without colour: undecided.</source>
        <translation>In Klammern, ohne Farbe: unklar.</translation>
    </message>
    <message>
        <source>*: no repetitions to judge by.</source>
        <translation>*: keine Wiederholungen für ein Urteil.</translation>
    </message>
    <message>
        <source>There are no repetitions to judge by.</source>
        <translation>Für ein Urteil fehlen Wiederholungen.</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1.</translation>
    </message>
    <message>
        <source>%1; to compare, %2</source>
        <translation>%1; zum Vergleichen %2</translation>
    </message>
    <message>
        <source>and %1 more (right-click)</source>
        <translation>und %1 weitere (Rechtsklick)</translation>
    </message>
    <message>
        <source>FLOP per byte</source>
        <translation>FLOP pro Byte</translation>
    </message>
    <message>
        <source>GFLOP/s</source>
        <translation>GFLOP/s</translation>
    </message>
    <message>
        <source>%1 GFLOP/s</source>
        <translation>%1 GFLOP/s</translation>
    </message>
    <message>
        <source>%1: %2 GB/s</source>
        <translation>%1: %2 GB/s</translation>
    </message>
    <message>
        <source>%1, %2: %3 GB/s</source>
        <translation>%1, %2: %3 GB/s</translation>
    </message>
    <message>
        <source>Each point is one result, at its median time.</source>
        <translation>Jeder Punkt ist ein Ergebnis, bei seiner Medianzeit.</translation>
    </message>
    <message>
        <source>Roofs: the machine&apos;s measured peaks, in single precision.</source>
        <translation>Dächer: die gemessenen Peaks des Rechners, in einfacher Genauigkeit.</translation>
    </message>
    <message>
        <source>There are no roofs, since the results come from several reports.</source>
        <translation>Es gibt keine Dächer, da die Ergebnisse aus mehreren Berichten stammen.</translation>
    </message>
    <message>
        <source>There are no roofs: the report holds no measured peaks for these results.</source>
        <translation>Es gibt keine Dächer: Der Bericht enthält für diese Ergebnisse keine gemessenen Peaks.</translation>
    </message>
    <message>
        <source>No roof was measured for %1.</source>
        <translation>Für %1 wurde kein Dach gemessen.</translation>
    </message>
    <message>
        <source>A roofline needs timed results with a count of their operations.</source>
        <translation>Eine Roofline braucht gemessene Ergebnisse mit bekannter Operationszahl.</translation>
    </message>
    <message>
        <source>Roofs, %1</source>
        <translation>Dächer, %1</translation>
    </message>
    <message>
        <source>Time relative to median</source>
        <translation>Zeit relativ zum Median</translation>
    </message>
    <message>
        <source>Round</source>
        <translation>Runde</translation>
    </message>
    <message>
        <source>None of the results shown has samples. They come from a timed run.</source>
        <translation>Keines der gezeigten Ergebnisse hat Messwerte. Sie entstehen bei einem Lauf mit Zeitmessung.</translation>
    </message>
    <message>
        <source>Nearer to 1× is steadier</source>
        <translation>Näher an 1× ist stabiler</translation>
    </message>
    <message>
        <source>Each point is one sample, divided by its result&apos;s median, in the order taken.</source>
        <translation>Jeder Punkt ist ein Messwert, geteilt durch den Median seines Ergebnisses, in Messreihenfolge.</translation>
    </message>
    <message>
        <source>Each point is one sample, in the order taken. Lines: the median of each round.</source>
        <translation>Jeder Punkt ist ein Messwert, in Messreihenfolge. Linien: der Median jeder Runde.</translation>
    </message>
    <message>
        <source>Rounds that other programs disturbed are drawn too.</source>
        <translation>Auch Runden, die andere Programme gestört haben, sind gezeichnet.</translation>
    </message>
    <message>
        <source>Points: the baseline&apos;s time over the result&apos;s.</source>
        <translation>Punkte: Zeit der Baseline geteilt durch die des Ergebnisses.</translation>
    </message>
    <message>
        <source>Whiskers: %1% confidence interval.</source>
        <translation>Whisker: %1-%-Konfidenzintervall.</translation>
    </message>
    <message>
        <source>Whiskers: confidence interval of at least %1%.</source>
        <translation>Whisker: Konfidenzintervall von mindestens %1&#xa0;%.</translation>
    </message>
    <message>
        <source>Hollow: no clear difference.</source>
        <translation>Hohl: kein klarer Unterschied.</translation>
    </message>
    <message>
        <source>Results without repetitions have no interval.</source>
        <translation>Ergebnisse ohne Wiederholungen haben kein Intervall.</translation>
    </message>
    <message>
        <source>Without a time: %1 of %2</source>
        <translation>Ohne Zeit: %1 von %2</translation>
    </message>
    <message>
        <source>Whole: %1</source>
        <translation>Am Stück: %1</translation>
    </message>
    <message>
        <source>Min and max</source>
        <translation>Min und Max</translation>
    </message>
    <message>
        <source>Each point is one sample.</source>
        <translation>Jeder Punkt ist ein Messwert.</translation>
    </message>
    <message>
        <source>Each point is one sample: the mean over a timed batch of calls.</source>
        <translation>Jeder Punkt ist ein Messwert: das Mittel über eine gemessene Serie von Aufrufen.</translation>
    </message>
    <message>
        <source>Results without samples have only their lines.</source>
        <translation>Ergebnisse ohne Messwerte haben nur ihre Linien.</translation>
    </message>
    <message>
        <source>Each point is one result.</source>
        <translation>Jeder Punkt ist ein Ergebnis.</translation>
    </message>
    <message>
        <source>Each point is one case.</source>
        <translation>Jeder Punkt ist ein Fall.</translation>
    </message>
    <message>
        <source>Each point is one backend.</source>
        <translation>Jeder Punkt ist ein Backend.</translation>
    </message>
    <message>
        <source>Lines join the points of one case.</source>
        <translation>Linien verbinden die Punkte eines Falls.</translation>
    </message>
    <message>
        <source>Statistic: %1.</source>
        <translation>Statistik: %1.</translation>
    </message>
    <message>
        <source>median %1</source>
        <translation>Median %1</translation>
    </message>
    <message>
        <source>mean %1</source>
        <translation>Mittel %1</translation>
    </message>
    <message>
        <source>GB/s</source>
        <translation>GB/s</translation>
    </message>
    <message>
        <source>Share of peak arithmetic</source>
        <translation>Anteil am Rechen-Peak</translation>
    </message>
    <message>
        <source>Share of %1 bandwidth</source>
        <translation>Anteil an der %1-Bandbreite</translation>
    </message>
    <message>
        <source>%1%</source>
        <comment>a percentage</comment>
        <translation>%1&#xa0;%</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 bis %2</translation>
    </message>
    <message>
        <source>Faster</source>
        <translation>Schneller</translation>
    </message>
    <message>
        <source>Slower</source>
        <translation>Langsamer</translation>
    </message>
    <message>
        <source>The same</source>
        <translation>Gleich</translation>
    </message>
    <message>
        <source>Undecided</source>
        <translation>Unklar</translation>
    </message>
    <message>
        <source>No repetitions</source>
        <translation>Keine Wiederholungen</translation>
    </message>
    <message>
        <source>Unpaired interval</source>
        <translation>Ungepaartes Intervall</translation>
    </message>
    <message>
        <source>Interval</source>
        <translation>Intervall</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>Urteil</translation>
    </message>
    <message>
        <source>This result</source>
        <translation>Dieses Ergebnis</translation>
    </message>
    <message>
        <source>This sample</source>
        <translation>Dieser Messwert</translation>
    </message>
    <message>
        <source>Quartiles</source>
        <translation>Quartile</translation>
    </message>
    <message>
        <source>Per example</source>
        <translation>Pro Beispiel</translation>
    </message>
    <message>
        <source>The baseline is LayerBench&apos;s own code</source>
        <translation>Die Baseline ist eigener Code von LayerBench</translation>
    </message>
    <message>
        <source>%1 (log scale)</source>
        <translation>%1 (log. Skala)</translation>
    </message>
    <message>
        <source>Round %1</source>
        <translation>Runde %1</translation>
    </message>
    <message>
        <source>%1 (the default), %2</source>
        <translation>%1 (Standard), %2</translation>
    </message>
    <message>
        <source>Cases: %1.</source>
        <translation>Fälle: %1.</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>Bericht</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Sprung</translation>
    </message>
    <message>
        <source>Drawn: %1 of %2 lines, those with steps first. A filter shows others.</source>
        <translation>Gezeichnet: %1 von %2 Linien, zuerst die mit Sprüngen. Ein Filter zeigt andere.</translation>
    </message>
</context>
<context>
    <name>Columns</name>
    <message>
        <source>%1 unpaired</source>
        <translation>%1 ungepaart</translation>
    </message>
    <message>
        <source>May be folded</source>
        <translation>Evtl. vorberechnet</translation>
    </message>
    <message>
        <source>about %1</source>
        <translation>etwa %1</translation>
    </message>
    <message>
        <source>Case</source>
        <translation>Fall</translation>
    </message>
    <message>
        <source>Benchmark</source>
        <translation>Benchmark</translation>
    </message>
    <message>
        <source>What was measured.</source>
        <translation>Was gemessen wurde.</translation>
    </message>
    <message>
        <source>Variant</source>
        <translation>Variante</translation>
    </message>
    <message>
        <source>What tells cases of one name apart.</source>
        <translation>Was gleichnamige Fälle unterscheidet.</translation>
    </message>
    <message>
        <source>Pass</source>
        <translation>Pass</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>Quelle</translation>
    </message>
    <message>
        <source>Feature</source>
        <translation>Feature</translation>
    </message>
    <message>
        <source>Backend</source>
        <translation>Backend</translation>
    </message>
    <message>
        <source>The library that ran it.</source>
        <translation>Die Bibliothek, die den Fall ausgeführt hat.</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>Version</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>Gerät</translation>
    </message>
    <message>
        <source>Mode</source>
        <translation>Modus</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>Threads</translation>
    </message>
    <message>
        <source>The mean time per call. Each undisturbed round counts the same.</source>
        <translation>Die mittlere Zeit je Aufruf. Jede ungestörte Runde zählt gleich.</translation>
    </message>
    <message>
        <source>The median time per call: the geometric mean of the undisturbed rounds&apos; medians. Verdicts compare these.</source>
        <translation>Der Median der Zeit je Aufruf: das geometrische Mittel der Mediane aller ungestörten Runden. Urteile vergleichen diese Werte.</translation>
    </message>
    <message>
        <source>Tokens/s</source>
        <translation>Tokens/s</translation>
    </message>
    <message>
        <source>The tokens of one call, over the median time.</source>
        <translation>Die Tokens eines Aufrufs, geteilt durch den Median der Zeit.</translation>
    </message>
    <message>
        <source>Model (estimate)</source>
        <translation>Modell (Schätzung)</translation>
    </message>
    <message>
        <source>The whole model&apos;s tokens per second, worked out from one block. It counts the output projection only in decoding, and if the case has model_vocabulary.</source>
        <translation>Die Tokens pro Sekunde des ganzen Modells, aus einem Block errechnet. Die Ausgabeprojektion zählt nur beim Dekodieren, und wenn der Fall model_vocabulary hat.</translation>
    </message>
    <message>
        <source>Of memory</source>
        <translation>Vom Speicher</translation>
    </message>
    <message>
        <source>The share of the main memory&apos;s measured bandwidth, where the data come from there.</source>
        <translation>Der Anteil an der gemessenen Bandbreite des Hauptspeichers, wenn die Daten von dort kommen.</translation>
    </message>
    <message>
        <source>Quant. error</source>
        <translation>Quant.-Fehler</translation>
    </message>
    <message>
        <source>How far the output is from that of the unquantised layer.</source>
        <translation>Wie weit die Ausgabe von der des unquantisierten Layers abweicht.</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>How the library multiplies with the quantised weights.</source>
        <translation>Wie die Bibliothek mit den quantisierten Gewichten multipliziert.</translation>
    </message>
    <message>
        <source>Whether the outputs and gradients match the double-precision reference, or why there is no time. Without a reference, they are held against those of the other contenders: the peers.</source>
        <translation>Ob Ausgaben und Gradienten mit der Referenz in doppelter Genauigkeit übereinstimmen, oder warum es keine Zeit gibt. Ohne Referenz werden sie mit denen der anderen Kandidaten verglichen.</translation>
    </message>
    <message>
        <source>Where the true ratio lies, with a confidence of 95% or more. Unpaired: the contenders took no turns, for lack of memory or on a GPU that admits one process.</source>
        <translation>Wo das wahre Verhältnis liegt, mit einer Sicherheit von mindestens 95 %. Ungepaart: Die Kandidaten wechselten sich nicht ab, aus Speichermangel oder auf einer GPU, die nur einen Prozess zulässt.</translation>
    </message>
    <message>
        <source>The most memory that the worker held for this case while it was timed. Before that, an estimate of what it needs.</source>
        <translation>Der meiste Speicher, den der Worker während der Messung für diesen Fall belegte. Davor eine Schätzung des Bedarfs.</translation>
    </message>
    <message>
        <source>Origin</source>
        <translation>Herkunft</translation>
    </message>
    <message>
        <source>Whose code does the main work. Library: its own kernels. Composed: LayerBench puts those together. Own: LayerBench&apos;s code.</source>
        <translation>Wessen Code die Hauptarbeit leistet. Library: die Kernel der Bibliothek. Composed: LayerBench setzt diese zusammen. Own: Code von LayerBench.</translation>
    </message>
    <message>
        <source>The fastest sample. A sample may be the mean of a batch of calls.</source>
        <translation>Der schnellste Messwert. Ein Messwert kann das Mittel einer Serie von Aufrufen sein.</translation>
    </message>
    <message>
        <source>The slowest sample. A sample may be the mean of a batch of calls.</source>
        <translation>Der langsamste Messwert. Ein Messwert kann das Mittel einer Serie von Aufrufen sein.</translation>
    </message>
    <message>
        <source>GPU time</source>
        <translation>GPU-Zeit</translation>
    </message>
    <message>
        <source>The median time per call by the GPU&apos;s own clock. Verdicts go by the wall time.</source>
        <translation>Die Medianzeit pro Aufruf nach der Uhr der GPU. Urteile richten sich nach der real verstrichenen Zeit.</translation>
    </message>
    <message>
        <source>Examples/s</source>
        <translation>Beispiele/s</translation>
    </message>
    <message>
        <source>Per example</source>
        <translation>Pro Beispiel</translation>
    </message>
    <message>
        <source>The time per example, which cannot be set against a time per call.</source>
        <translation>Die Zeit pro Beispiel, die mit einer Zeit pro Aufruf nicht vergleichbar ist.</translation>
    </message>
    <message>
        <source>First call</source>
        <translation>1. Aufruf</translation>
    </message>
    <message>
        <source>The first call of the first round, with all tracing and compiling.</source>
        <translation>Der erste Aufruf der ersten Runde, samt Tracing und Kompilieren.</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>Gesamt</translation>
    </message>
    <message>
        <source>The first call and all calls that were timed after it.</source>
        <translation>Der erste Aufruf und alle danach gemessenen Aufrufe.</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>Aufrufe</translation>
    </message>
    <message>
        <source>How many calls the total is of.</source>
        <translation>Wie viele Aufrufe die Gesamtzeit umfasst.</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>Prüfung</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>Status</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>Urteil</translation>
    </message>
    <message>
        <source>The fastest against the runner-up, and every other against the fastest.</source>
        <translation>Das schnellste gegen das zweitschnellste Ergebnis, jedes andere gegen das schnellste.</translation>
    </message>
    <message>
        <source>Interval</source>
        <translation>Intervall</translation>
    </message>
    <message>
        <source>GFLOP/s</source>
        <translation>GFLOP/s</translation>
    </message>
    <message>
        <source>The arithmetic that the layer needs at the least, over the median time.</source>
        <translation>Die Rechenoperationen, die der Layer mindestens braucht, geteilt durch die Medianzeit.</translation>
    </message>
    <message>
        <source>GB/s</source>
        <translation>GB/s</translation>
    </message>
    <message>
        <source>The bytes that the layer must read and write, over the median time.</source>
        <translation>Die Bytes, die der Layer lesen und schreiben muss, geteilt durch die Medianzeit.</translation>
    </message>
    <message>
        <source>Of peak</source>
        <translation>Vom Peak</translation>
    </message>
    <message>
        <source>The share of this machine&apos;s measured peak, in arithmetic or in bandwidth, whichever is nearer to its limit.</source>
        <translation>Der Anteil am gemessenen Peak dieses Rechners, bei Rechenleistung oder Bandbreite, je nachdem, was näher an der Grenze liegt.</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>Speicher</translation>
    </message>
    <message>
        <source>%1 examples/s</source>
        <translation>%1 Beispiele/s</translation>
    </message>
</context>
<context>
    <name>CommandLine</name>
    <message>
        <source>How to print: table (the default), json, csv, markdown or latex.</source>
        <translation>Ausgabeformat: table (Standard), json, csv, markdown oder latex.</translation>
    </message>
    <message>
        <source>Unknown option &apos;%1&apos;.</source>
        <translation>Unbekannte Option „%1“.</translation>
    </message>
    <message>
        <source>--%1 needs a value.</source>
        <translation>--%1 braucht einen Wert.</translation>
    </message>
    <message>
        <source>--%1 needs a positive number, not &apos;%2&apos;.</source>
        <translation>--%1 braucht eine positive Zahl, nicht „%2“.</translation>
    </message>
    <message>
        <source>--%1 needs whole numbers from 1 to %2, not &apos;%3&apos;.</source>
        <translation>--%1 braucht ganze Zahlen von 1 bis %2, nicht „%3“.</translation>
    </message>
    <message>
        <source>Unknown value &apos;%1&apos; for --%2.</source>
        <translation>Unbekannter Wert „%1“ für --%2.</translation>
    </message>
</context>
<context>
    <name>Compare</name>
    <message>
        <source>The reports on this side are from different machines.</source>
        <translation>Die Berichte dieser Seite stammen von verschiedenen Rechnern.</translation>
    </message>
    <message>
        <source>A later run did not finish, and has its results in %1.</source>
        <translation>Ein späterer Lauf wurde nicht beendet; seine Ergebnisse stehen in %1.</translation>
    </message>
    <message>
        <source>--allow-missing does nothing without --fail-if-slower.</source>
        <translation>--allow-missing bewirkt ohne --fail-if-slower nichts.</translation>
    </message>
    <message>
        <source>--fail-if-slower needs a percentage of 0 or more, not &apos;%1&apos;.</source>
        <translation>--fail-if-slower braucht einen Prozentwert ab 0, nicht „%1“.</translation>
    </message>
    <message>
        <source>Name the baseline&apos;s report, and at least one to compare with it.</source>
        <translation>Geben Sie den Bericht der Baseline an und mindestens einen zum Vergleich.</translation>
    </message>
    <message>
        <source>Exit with 1 if a case is slower by more than this, or if that cannot be ruled out: a result is missing, wrong or not timed, a file is damaged, or the machine changed.</source>
        <translation>Endet mit 1, wenn ein Fall um mehr als diesen Wert langsamer ist oder sich das nicht ausschließen lässt: Ein Ergebnis fehlt, ist falsch oder nicht gemessen, eine Datei ist beschädigt, oder der Rechner hat sich verändert.</translation>
    </message>
    <message>
        <source>Let --fail-if-slower pass although results of the baseline were left out on purpose.</source>
        <translation>Lässt --fail-if-slower bestehen, obwohl Ergebnisse der Baseline absichtlich weggelassen wurden.</translation>
    </message>
    <message>
        <source>contender, best, or auto (the default): best against best if no contender matches.</source>
        <translation>contender, best oder auto (Standard): Bestes gegen Bestes, wenn kein Kandidat übereinstimmt.</translation>
    </message>
    <message>
        <source>Compares reports or folders with a baseline.</source>
        <translation>Vergleicht Berichte oder Ordner mit einer Baseline.</translation>
    </message>
    <message>
        <source>%1× faster</source>
        <translation>%1× schneller</translation>
    </message>
    <message>
        <source>%1× slower</source>
        <translation>%1× langsamer</translation>
    </message>
    <message>
        <source>Same</source>
        <translation>Gleich</translation>
    </message>
    <message>
        <source>Undecided</source>
        <translation>Unklar</translation>
    </message>
    <message>
        <source>No repetitions</source>
        <translation>Keine Wiederholungen</translation>
    </message>
    <message>
        <source>%1 → %2</source>
        <translation>%1 → %2</translation>
    </message>
    <message>
        <source>%1, changed from %2</source>
        <translation>%1, geändert gegenüber %2</translation>
    </message>
    <message>
        <source>No counterpart with a throughput</source>
        <translation>Kein Gegenstück mit Durchsatz</translation>
    </message>
    <message>
        <source>No counterpart with a time</source>
        <translation>Kein Gegenstück mit Zeit</translation>
    </message>
    <message>
        <source>Not timed</source>
        <translation>Nicht gemessen</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1 in %2</translation>
    </message>
    <message>
        <source>Worst change: %1 is broken in %2 (%3).</source>
        <translation>Schlimmste Änderung: %1 ist in %2 defekt (%3).</translation>
    </message>
    <message>
        <source>Nothing is clearly slower than in %1.</source>
        <translation>Nichts ist klar langsamer als in %1.</translation>
    </message>
    <message>
        <source>Worst change: %1 is %2× slower in %3 than in %4.</source>
        <translation>Schlimmste Änderung: %1 ist in %3 %2× langsamer als in %4.</translation>
    </message>
    <message>
        <source>Nothing is clearly slower than in %4. In doubt: %1 takes %2× as long in %3.</source>
        <translation>Nichts ist klar langsamer als in %4. Fraglich: %1 braucht in %3 %2× so lange.</translation>
    </message>
    <message>
        <source>Not compared:</source>
        <translation>Nicht verglichen:</translation>
    </message>
    <message>
        <source>Differences:</source>
        <translation>Unterschiede:</translation>
    </message>
    <message>
        <source>Case</source>
        <translation>Fall</translation>
    </message>
    <message>
        <source>Pass</source>
        <translation>Pass</translation>
    </message>
    <message>
        <source>Backend</source>
        <translation>Backend</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>Quelle</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Zeit</translation>
    </message>
    <message>
        <source>Time ratio</source>
        <translation>Zeitfaktor</translation>
    </message>
    <message>
        <source>Speed-up</source>
        <translation>Speedup</translation>
    </message>
    <message>
        <source>Interval</source>
        <translation>Intervall</translation>
    </message>
    <message>
        <source>Drift</source>
        <translation>Drift</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>Änderung</translation>
    </message>
    <message>
        <source>%1 against %2: %4.</source>
        <translation>%1 gegen %2: %4.</translation>
    </message>
    <message>
        <source>Results in %1 whose model or function has changed since the baseline: %2.</source>
        <translation>Ergebnisse in %1, deren Modell oder Funktion sich seit der Baseline geändert hat: %2.</translation>
    </message>
    <message>
        <source>%1, per example</source>
        <translation>%1, pro Beispiel</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>Grund</translation>
    </message>
    <message>
        <source>%1, but it ran in the baseline</source>
        <translation>%1, lief aber in der Baseline</translation>
    </message>
    <message>
        <source>%1, against %2</source>
        <translation>%1, gegenüber %2</translation>
    </message>
    <message>
        <source>Condition</source>
        <translation>Bedingung</translation>
    </message>
    <message>
        <source>%1 has no timed case in common with %2.</source>
        <translation>%1 hat keinen gemessenen Fall mit %2 gemeinsam.</translation>
    </message>
    <message>
        <source>%1 faster</source>
        <translation>%1 schneller</translation>
    </message>
    <message>
        <source>%1 slower</source>
        <translation>%1 langsamer</translation>
    </message>
    <message>
        <source>%1 the same</source>
        <translation>%1 gleich</translation>
    </message>
    <message>
        <source>%1 undecided</source>
        <translation>%1 unklar</translation>
    </message>
    <message>
        <source>%1 without repetitions to judge by</source>
        <translation>%1 ohne Wiederholungen für ein Urteil</translation>
    </message>
    <message>
        <source>%1 broken</source>
        <translation>%1 neu fehlerhaft</translation>
    </message>
    <message>
        <source>By geometric mean, %1 is %3× as fast as %2: %4.</source>
        <translation>Im geometrischen Mittel ist %1 %3× so schnell wie %2: %4.</translation>
    </message>
    <message>
        <source>By geometric mean, %1 takes %3× as long as %2: %4.</source>
        <translation>Im geometrischen Mittel braucht %1 %3× so lange wie %2: %4.</translation>
    </message>
    <message>
        <source>Each side&apos;s best backend counts.</source>
        <translation>Es zählt das beste Backend jeder Seite.</translation>
    </message>
</context>
<context>
    <name>Conditions</name>
    <message>
        <source>Processor</source>
        <translation>Prozessor</translation>
    </message>
    <message>
        <source>Logical cores</source>
        <translation>Logische Kerne</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>Speicher</translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation>GPUs</translation>
    </message>
    <message>
        <source>Architecture</source>
        <translation>Architektur</translation>
    </message>
    <message>
        <source>System</source>
        <translation>System</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>Host</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>Threads</translation>
    </message>
    <message>
        <source>Caches</source>
        <translation>Caches</translation>
    </message>
    <message>
        <source>Effort</source>
        <translation>Aufwand</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>Datum</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>Version</translation>
    </message>
    <message>
        <source>%1 was measured with hot caches and %2 with cold ones, which alone can change the winner.</source>
        <translation>%1 wurde mit warmen Caches gemessen und %2 mit kalten. Schon das kann den Sieger ändern.</translation>
    </message>
    <message>
        <source>Times in %1 may read too high: they are from an earlier version, which did not let a backend settle after its rival&apos;s turn. Measure them again.</source>
        <translation>Die Zeiten in %1 können zu hoch sein: Sie stammen von einer früheren Version, die ein Backend nach dem Zug seines Rivalen nicht einschwingen ließ. Messen Sie sie erneut.</translation>
    </message>
</context>
<context>
    <name>Console</name>
    <message>
        <source>Cannot write to the standard output: %1.</source>
        <translation>Schreiben auf die Standardausgabe nicht möglich: %1.</translation>
    </message>
    <message>
        <source>Warning: %1</source>
        <translation>Warnung: %1</translation>
    </message>
</context>
<context>
    <name>Continuation</name>
    <message>
        <source>This run was made on several machines. Name them with --host.</source>
        <translation>Dieser Lauf fand auf mehreren Rechnern statt. Nennen Sie sie mit --host.</translation>
    </message>
    <message>
        <source>This run was made on another machine (&apos;%1&apos;, logical cores: %2), so new rounds could not be compared with its old ones.</source>
        <translation>Dieser Lauf stammt von einem anderen Rechner („%1“, logische Kerne: %2), daher wären neue Runden mit den alten nicht vergleichbar.</translation>
    </message>
    <message>
        <source>This run used CPU %1, which cannot be used now.</source>
        <translation>Dieser Lauf nutzte CPU %1, die jetzt nicht nutzbar ist.</translation>
    </message>
    <message>
        <source>This run used a %1 as %2, and there is none now.</source>
        <translation>Dieser Lauf nutzte eine %1 als %2, und jetzt gibt es keine.</translation>
    </message>
    <message>
        <source>This run needs the backend &apos;%1&apos;. Name its program with %2.</source>
        <translation>Dieser Lauf braucht das Backend „%1“. Geben Sie dessen Programm mit %2 an.</translation>
    </message>
    <message>
        <source>This run needs %1, which cannot run now. %2</source>
        <translation>Dieser Lauf braucht %1, das jetzt nicht lauffähig ist. %2</translation>
    </message>
    <message>
        <source>This run used %1 %2, but version %3 is installed now.</source>
        <translation>Dieser Lauf nutzte %1 %2, installiert ist jetzt aber Version %3.</translation>
    </message>
    <message>
        <source>This run needs the function %1, from a file that has not changed since. Add it, or name it with --function.</source>
        <translation>Dieser Lauf braucht die Funktion %1 aus einer seither unveränderten Datei. Fügen Sie sie hinzu oder geben Sie sie mit --function an.</translation>
    </message>
    <message>
        <source>This run timed %1 without its dropout, so new rounds could not be compared with its old ones. Start a new run.</source>
        <translation>Dieser Lauf hat %1 ohne Dropout gemessen, neue Runden wären also nicht mit den alten vergleichbar. Starten Sie einen neuen Lauf.</translation>
    </message>
    <message>
        <source>This report holds %1 on %2 twice, so it is not of one run.</source>
        <translation>Dieser Bericht enthält %1 auf %2 doppelt, stammt also nicht aus einem einzigen Lauf.</translation>
    </message>
    <message>
        <source>This run needs the model %1, from files that have not changed since. Add it, or name it with --model.</source>
        <translation>Dieser Lauf braucht das Modell %1, aus seither unveränderten Dateien. Fügen Sie es hinzu, oder geben Sie es mit --model an.</translation>
    </message>
</context>
<context>
    <name>Contrasts</name>
    <message>
        <source>Contrasts</source>
        <translation>Gegenüberstellungen</translation>
    </message>
    <message>
        <source>unquantised</source>
        <translation>unquantisiert</translation>
    </message>
    <message>
        <source>%1 is %4× as fast as %2 on %3</source>
        <translation>%1 ist auf %3 %4× so schnell wie %2</translation>
    </message>
    <message>
        <source>%1 takes %5× as long as %2 on %3</source>
        <translation>%1 braucht auf %3 %5× so lange wie %2</translation>
    </message>
    <message>
        <source>%1 and %2 are equally fast on %3, within 3%</source>
        <translation>%1 und %2 sind auf %3 gleich schnell, bis auf 3%</translation>
    </message>
    <message>
        <source>Undecided: %1 takes %5× as long as %2 on %3, which may be chance</source>
        <translation>Unklar: %1 braucht auf %3 %5× so lange wie %2, was Zufall sein kann</translation>
    </message>
    <message>
        <source>%1 takes %5× as long as %2 on %3, but one round proves nothing</source>
        <translation>%1 braucht auf %3 %5× so lange wie %2, aber eine Runde beweist nichts</translation>
    </message>
    <message>
        <source>%1 (%2% interval %3)</source>
        <translation>%1 (%2%-Intervall %3)</translation>
    </message>
    <message>
        <source>Their outputs are equal.</source>
        <translation>Ihre Ausgaben sind gleich.</translation>
    </message>
    <message>
        <source>Their outputs differ by %1.</source>
        <translation>Ihre Ausgaben unterscheiden sich um %1.</translation>
    </message>
    <message>
        <source>Base</source>
        <translation>Basis</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>Gegenüber</translation>
    </message>
    <message>
        <source>On</source>
        <translation>Auf</translation>
    </message>
    <message>
        <source>Base&apos;s time</source>
        <translation>Zeit der Basis</translation>
    </message>
    <message>
        <source>Other&apos;s time</source>
        <translation>Zeit des Gegenübers</translation>
    </message>
    <message>
        <source>Ratio</source>
        <translation>Verhältnis</translation>
    </message>
    <message>
        <source>Interval</source>
        <translation>Intervall</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>Ausgang</translation>
    </message>
    <message>
        <source>Output difference</source>
        <translation>Abweichung der Ausgabe</translation>
    </message>
</context>
<context>
    <name>Coverage</name>
    <message>
        <source>%1. By default, those that need no Python.</source>
        <translation>%1. Standard: alle, die kein Python brauchen.</translation>
    </message>
    <message>
        <source>By default, all.</source>
        <translation>Standard: alle.</translation>
    </message>
    <message>
        <source>forward, backward. By default, both.</source>
        <translation>forward, backward. Standard: beide.</translation>
    </message>
    <message>
        <source>Checks every layer, and prints how each backend runs it.</source>
        <translation>Prüft jeden Layer und gibt aus, wie jedes Backend ihn ausführt.</translation>
    </message>
    <message>
        <source>native</source>
        <translation>nativ</translation>
    </message>
    <message>
        <source>composed</source>
        <translation>kombiniert</translation>
    </message>
    <message>
        <source>own kernel</source>
        <translation>eigener Kernel</translation>
    </message>
    <message>
        <source>host loop</source>
        <translation>Host-Schleife</translation>
    </message>
    <message>
        <source>unsupported</source>
        <translation>nicht unterstützt</translation>
    </message>
    <message>
        <source>wrong</source>
        <translation>falsch</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>fehlgeschlagen</translation>
    </message>
    <message>
        <source>not checked</source>
        <translation>ungeprüft</translation>
    </message>
    <message>
        <source>%1 layers</source>
        <translation>%1 Layern</translation>
    </message>
    <message>
        <source>%1, on %2: %3</source>
        <translation>%1, bei %2: %3</translation>
    </message>
    <message>
        <source>%1, forward</source>
        <translation>%1, Forward</translation>
    </message>
    <message>
        <source>%1, backward</source>
        <translation>%1, Backward</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>Layer</translation>
    </message>
    <message>
        <source>Family</source>
        <translation>Familie</translation>
    </message>
    <message>
        <source>%1 %2</source>
        <translation>%1 %2</translation>
    </message>
    <message>
        <source>%1: %2.</source>
        <translation>%1: %2.</translation>
    </message>
    <message>
        <source>%1 was not checked. %2</source>
        <translation>%1 wurde nicht geprüft. %2</translation>
    </message>
    <message>
        <source>Native: the library&apos;s own kernels, or no work at all. Composed: built from its other kernels. Host loop, or own kernel on a GPU: LayerBench&apos;s own code does the main work. All of these matched the reference.</source>
        <translation>Nativ: Kernel der Bibliothek selbst oder gar keine Arbeit. Kombiniert: aus ihren anderen Kerneln aufgebaut. Host-Schleife oder, auf einer GPU, eigener Kernel: Code von LayerBench leistet die Hauptarbeit. Alle diese stimmten mit der Referenz überein.</translation>
    </message>
</context>
<context>
    <name>Curves</name>
    <message>
        <source>%1 is faster at %2 = %3, but %4 at %2 = %5.</source>
        <translation>Bei %2 = %3 ist %1 schneller, bei %2 = %5 dagegen %4.</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>There are %1 more crossovers.</source>
        <translation>Weitere Führungswechsel: %1.</translation>
    </message>
</context>
<context>
    <name>Details</name>
    <message>
        <source>Skipped. %1</source>
        <translation>Übersprungen. %1</translation>
    </message>
    <message>
        <source>Passed</source>
        <translation>Bestanden</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Nicht bestanden</translation>
    </message>
    <message>
        <source>%1: error %2, of %3 allowed</source>
        <translation>%1: Fehler %2, erlaubt %3</translation>
    </message>
    <message numerus="yes">
        <source>%1, on %n example(s)</source>
        <translation>
            <numerusform>%1, an %n Beispiel</numerusform>
            <numerusform>%1, an %n Beispielen</numerusform>
        </translation>
    </message>
    <message>
        <source>median %1</source>
        <translation>Median %1</translation>
    </message>
    <message>
        <source>mean %1</source>
        <translation>Mittel %1</translation>
    </message>
    <message>
        <source>Steady time</source>
        <translation>Stabile Zeit</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 bis %2</translation>
    </message>
    <message>
        <source>%1, each the mean of %2 calls</source>
        <translation>%1, je das Mittel aus %2 Aufrufen</translation>
    </message>
    <message>
        <source>Min, max</source>
        <translation>Min, Max</translation>
    </message>
    <message>
        <source>GPU time</source>
        <translation>GPU-Zeit</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>Messwerte</translation>
    </message>
    <message>
        <source>Only the other contenders&apos; outputs. %1</source>
        <translation>Nur die Ausgaben der anderen Kandidaten. %1</translation>
    </message>
    <message>
        <source>The same file in ONNX Runtime, without optimisations</source>
        <translation>Dieselbe Datei in ONNX Runtime, ohne Optimierungen</translation>
    </message>
    <message>
        <source>The same module in float64</source>
        <translation>Dasselbe Modul in float64</translation>
    </message>
    <message>
        <source>A direct call of the function</source>
        <translation>Ein direkter Aufruf der Funktion</translation>
    </message>
    <message>
        <source>The reference</source>
        <translation>Die Referenz</translation>
    </message>
    <message>
        <source>The outputs differ. %1</source>
        <translation>Die Ausgaben weichen voneinander ab. %1</translation>
    </message>
    <message numerus="yes">
        <source>%1 in %n round(s)</source>
        <translation>
            <numerusform>%1 in %n Runde</numerusform>
            <numerusform>%1 in %n Runden</numerusform>
        </translation>
    </message>
    <message>
        <source>Disturbed rounds</source>
        <translation>Gestörte Runden</translation>
    </message>
    <message>
        <source>All. Other programs took the CPUs, so the times may be too high</source>
        <translation>Alle. Andere Programme belegten die CPUs, die Zeiten können also zu hoch sein</translation>
    </message>
    <message>
        <source>Left out, since other programs took the CPUs: round %1</source>
        <translation>Weggelassen, da andere Programme die CPUs belegten: Runde %1</translation>
    </message>
    <message>
        <source>Settling</source>
        <translation>Einschwingen</translation>
    </message>
    <message>
        <source>None needed</source>
        <translation>Nicht nötig</translation>
    </message>
    <message>
        <source>Calls off the clock before each turn: %1</source>
        <translation>Ungemessene Aufrufe vor jedem Zug: %1</translation>
    </message>
    <message>
        <source>Turns</source>
        <translation>Züge</translation>
    </message>
    <message>
        <source>None, for lack of memory or on a GPU that admits one process</source>
        <translation>Keine, aus Speichermangel oder auf einer GPU, die nur einen Prozess zulässt</translation>
    </message>
    <message>
        <source>Examples per second</source>
        <translation>Beispiele pro Sekunde</translation>
    </message>
    <message>
        <source>Set-up</source>
        <translation>Setup</translation>
    </message>
    <message>
        <source>First call</source>
        <translation>1. Aufruf</translation>
    </message>
    <message>
        <source>Tokens per call</source>
        <translation>Tokens pro Aufruf</translation>
    </message>
    <message>
        <source>Blocks in the model</source>
        <translation>Blöcke im Modell</translation>
    </message>
    <message>
        <source>Copies of the weights</source>
        <translation>Kopien der Gewichte</translation>
    </message>
    <message>
        <source>Quantisation error</source>
        <translation>Quantisierungsfehler</translation>
    </message>
    <message>
        <source>Output projection&apos;s share</source>
        <translation>Anteil der Ausgabeprojektion</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>Gesamt</translation>
    </message>
    <message>
        <source>%1 for %2 calls</source>
        <translation>%1 für %2 Aufrufe</translation>
    </message>
    <message>
        <source>Compiling</source>
        <translation>Kompilieren</translation>
    </message>
    <message>
        <source>Examples/s</source>
        <translation>Beispiele/s</translation>
    </message>
    <message>
        <source>Epoch</source>
        <translation>Epoche</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>Parameter</translation>
    </message>
    <message>
        <source>Rate</source>
        <translation>Rate</translation>
    </message>
    <message>
        <source>%1 GB/s, with no arithmetic</source>
        <translation>%1 GB/s, ohne Arithmetik</translation>
    </message>
    <message>
        <source>%1 GFLOP/s, %2 GB/s</source>
        <translation>%1 GFLOP/s, %2 GB/s</translation>
    </message>
    <message>
        <source>Of peak</source>
        <translation>Vom Peak</translation>
    </message>
    <message>
        <source>%1% of the arithmetic peak</source>
        <translation>%1&#xa0;% des Rechen-Peaks</translation>
    </message>
    <message>
        <source>%1% of the %2 bandwidth</source>
        <translation>%1&#xa0;% der %2-Bandbreite</translation>
    </message>
    <message>
        <source>None: the layer moves no data, so this is a call&apos;s overhead</source>
        <translation>Keine: Der Layer bewegt keine Daten, dies ist also der Overhead eines Aufrufs</translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation>Max. Speicher</translation>
    </message>
    <message>
        <source>Tokens/s</source>
        <translation>Tokens/s</translation>
    </message>
    <message>
        <source>Whole model</source>
        <translation>Ganzes Modell</translation>
    </message>
    <message>
        <source>An estimated %1 tokens/s, worked out from one block</source>
        <translation>Geschätzt %1 Tokens/s, aus einem Block errechnet</translation>
    </message>
    <message>
        <source>Quantised kernel</source>
        <translation>Quantisierter Kernel</translation>
    </message>
    <message>
        <source>Contrast</source>
        <translation>Gegenüberstellung</translation>
    </message>
    <message>
        <source>Advice</source>
        <translation>Hinweise</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>Profil</translation>
    </message>
    <message>
        <source>Exit status</source>
        <translation>Exit-Status</translation>
    </message>
    <message>
        <source>Ended by signal</source>
        <translation>Beendet durch Signal</translation>
    </message>
    <message>
        <source>Last lines on stderr</source>
        <translation>Letzte Zeilen auf stderr</translation>
    </message>
    <message>
        <source>Last lines on stdout</source>
        <translation>Letzte Zeilen auf stdout</translation>
    </message>
    <message numerus="yes">
        <source>%n thread(s)</source>
        <translation>
            <numerusform>%n Thread</numerusform>
            <numerusform>%n Threads</numerusform>
        </translation>
    </message>
    <message>
        <source>Waiting for its turn.</source>
        <translation>Noch nicht an der Reihe.</translation>
    </message>
    <message>
        <source>Function</source>
        <translation>Funktion</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>Modell</translation>
    </message>
    <message>
        <source>Origin</source>
        <translation>Herkunft</translation>
    </message>
    <message>
        <source>Implementation</source>
        <translation>Implementierung</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>Prüfung</translation>
    </message>
    <message>
        <source>Checked against</source>
        <translation>Geprüft gegen</translation>
    </message>
    <message>
        <source>Imported from</source>
        <translation>Importiert aus</translation>
    </message>
    <message>
        <source>To repeat it</source>
        <translation>Zum Wiederholen</translation>
    </message>
    <message numerus="yes">
        <source>%n report(s)</source>
        <translation>
            <numerusform>%n Bericht</numerusform>
            <numerusform>%n Berichte</numerusform>
        </translation>
    </message>
    <message>
        <source>Select a result to see its details.</source>
        <translation>Wählen Sie ein Ergebnis aus, um seine Details zu sehen.</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>Datum</translation>
    </message>
    <message>
        <source>Processor</source>
        <translation>Prozessor</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>Speicher</translation>
    </message>
    <message>
        <source>System</source>
        <translation>System</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>Host</translation>
    </message>
    <message>
        <source>Pinned to CPUs</source>
        <translation>CPU-Bindung</translation>
    </message>
    <message>
        <source>Caches</source>
        <translation>Caches</translation>
    </message>
    <message>
        <source>Hot</source>
        <translation>Warm</translation>
    </message>
    <message>
        <source>Cold</source>
        <translation>Kalt</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>Tags</translation>
    </message>
</context>
<context>
    <name>Export</name>
    <message>
        <source>The name must end in .png, .svg, .pdf, .html, .csv, .md, .tex or .json.</source>
        <translation>Der Name muss auf .png, .svg, .pdf, .html, .csv, .md, .tex oder .json enden.</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>Vorschau</translation>
    </message>
</context>
<context>
    <name>Fields</name>
    <message>
        <source>Backend</source>
        <translation>Backend</translation>
    </message>
    <message>
        <source>Case</source>
        <translation>Fall</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>Layer</translation>
    </message>
    <message>
        <source>Family</source>
        <translation>Familie</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>Quelle</translation>
    </message>
    <message>
        <source>Pass</source>
        <translation>Pass</translation>
    </message>
    <message>
        <source>Library</source>
        <translation>Bibliothek</translation>
    </message>
    <message>
        <source>Feature</source>
        <translation>Feature</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>Version</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>Gerät</translation>
    </message>
    <message>
        <source>Mode</source>
        <translation>Modus</translation>
    </message>
    <message>
        <source>Data type</source>
        <translation>Datentyp</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>Threads</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>Status</translation>
    </message>
    <message>
        <source>Implementation</source>
        <translation>Implementierung</translation>
    </message>
    <message>
        <source>Origin</source>
        <translation>Herkunft</translation>
    </message>
    <message>
        <source>Processor</source>
        <translation>Prozessor</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>Datum</translation>
    </message>
    <message>
        <source>Benchmark</source>
        <translation>Benchmark</translation>
    </message>
    <message>
        <source>Unknown field &apos;%1&apos;.</source>
        <translation>Unbekanntes Feld „%1“.</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>Modelle</translation>
    </message>
</context>
<context>
    <name>Files</name>
    <message>
        <source>Open Reports</source>
        <translation>Berichte öffnen</translation>
    </message>
    <message>
        <source>Reports (*.json *.jsonl *.journal *.csv *.tsv *.txt *.log);;All files (*)</source>
        <translation>Berichte (*.json *.jsonl *.journal *.csv *.tsv *.txt *.log);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>Open Suite</source>
        <translation>Suite öffnen</translation>
    </message>
    <message>
        <source>Suites (*.json);;All files (*)</source>
        <translation>Suiten (*.json);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>Add Model</source>
        <translation>Modell hinzufügen</translation>
    </message>
    <message>
        <source>Models (*.onnx *.py *.pt2 *.keras *.h5 *.hdf5 *.json);;All files (*)</source>
        <translation>Modelle (*.onnx *.py *.pt2 *.keras *.h5 *.hdf5 *.json);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>Export Artifacts of the Selection</source>
        <translation>Artefakte der Auswahl exportieren</translation>
    </message>
    <message>
        <source>Open Folder</source>
        <translation>Ordner öffnen</translation>
    </message>
    <message>
        <source>The name is empty.</source>
        <translation>Der Name ist leer.</translation>
    </message>
    <message>
        <source>It is a folder.</source>
        <translation>Es ist ein Ordner.</translation>
    </message>
    <message>
        <source>There is no folder &apos;%1&apos;.</source>
        <translation>Es gibt keinen Ordner „%1“.</translation>
    </message>
    <message>
        <source>Cannot read &apos;%1&apos;. %2</source>
        <translation>„%1“ kann nicht gelesen werden. %2</translation>
    </message>
    <message>
        <source>Cannot write &apos;%1&apos;. %2</source>
        <translation>„%1“ kann nicht geschrieben werden. %2</translation>
    </message>
    <message>
        <source>It is larger than the limit of %1 MiB.</source>
        <translation>Die Datei überschreitet das Limit von %1 MiB.</translation>
    </message>
    <message>
        <source>It is empty.</source>
        <translation>Die Datei ist leer.</translation>
    </message>
    <message>
        <source>The file that was there is left as it was.</source>
        <translation>Die vorhandene Datei bleibt unverändert.</translation>
    </message>
    <message>
        <source>That would overwrite the input &apos;%1&apos;. Choose another name.</source>
        <translation>Das würde die Eingabe „%1“ überschreiben. Wählen Sie einen anderen Namen.</translation>
    </message>
    <message>
        <source>Permission is denied.</source>
        <translation>Der Zugriff wurde verweigert.</translation>
    </message>
</context>
<context>
    <name>Flagfiles</name>
    <message>
        <source>It is refused, since --%1 names a program or a function to run. Only the command line may.</source>
        <translation>Die Datei wird abgelehnt, da --%1 ein Programm oder eine Funktion zum Ausführen nennt. Das darf nur die Befehlszeile.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is none of the flags that say what to measure.</source>
        <translation>„%1“ ist keines der Flags, die festlegen, was gemessen wird.</translation>
    </message>
    <message>
        <source>It holds no flags.</source>
        <translation>Die Datei enthält keine Flags.</translation>
    </message>
</context>
<context>
    <name>Functions</name>
    <message>
        <source>It is no Python file.</source>
        <translation>Es ist keine Python-Datei.</translation>
    </message>
    <message>
        <source>A function is given as FILE.py:NAME, not as &apos;%1&apos;.</source>
        <translation>Eine Funktion wird als FILE.py:NAME angegeben, nicht als „%1“.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has no function &apos;%2&apos;.</source>
        <translation>„%1“ hat keine Funktion „%2“.</translation>
    </message>
    <message>
        <source>A parameter is given as NAME=VALUE,VALUE, not as &apos;%1&apos;.</source>
        <translation>Ein Parameter wird als NAME=VALUE,VALUE angegeben, nicht als „%1“.</translation>
    </message>
    <message>
        <source>The brackets or quotes of &apos;%1&apos; do not pair up.</source>
        <translation>Die Klammern oder Anführungszeichen in „%1“ sind nicht paarig.</translation>
    </message>
    <message>
        <source>The parameter &apos;%1&apos; has an empty value.</source>
        <translation>Der Parameter „%1“ hat einen leeren Wert.</translation>
    </message>
    <message>
        <source>The parameter &apos;%1&apos; is given twice.</source>
        <translation>Der Parameter „%1“ ist doppelt angegeben.</translation>
    </message>
    <message>
        <source>The parameters of &apos;%1&apos; make %2 cases, and the limit is %3.</source>
        <translation>Die Parameter von „%1“ ergeben %2 Fälle, das Limit ist %3.</translation>
    </message>
</context>
<context>
    <name>Gate</name>
    <message>
        <source>%1% slower than the baseline.</source>
        <translation>%1 % langsamer als die Baseline.</translation>
    </message>
    <message>
        <source>It took %1× as long as the baseline, but the times are too noisy to tell why. Measure again, with more effort.</source>
        <translation>Es dauerte %1× so lange wie in der Baseline, aber die Zeiten streuen zu sehr, um den Grund zu erkennen. Messen Sie erneut, mit mehr Aufwand.</translation>
    </message>
    <message>
        <source>The machine was too busy to tell: other programs disturbed one of the runs. Measure again when it is idle.</source>
        <translation>Der Rechner war zu ausgelastet für ein Urteil: Andere Programme störten einen der Läufe. Messen Sie erneut, wenn er frei ist.</translation>
    </message>
    <message>
        <source>The machine changed too much between the runs to tell: a fixed control workload took another time. Measure both sides again.</source>
        <translation>Der Rechner hat sich zwischen den Läufen zu sehr verändert: Eine feste Kontrollaufgabe brauchte eine andere Zeit. Messen Sie beide Seiten erneut.</translation>
    </message>
    <message>
        <source>It is missing from %1. If that is on purpose, allow missing results (--allow-missing).</source>
        <translation>Es fehlt in %1. Ist das Absicht, erlauben Sie fehlende Ergebnisse (--allow-missing).</translation>
    </message>
    <message>
        <source>It was not compared, since choosing its counterpart in %1 would be a guess.</source>
        <translation>Es wurde nicht verglichen, da sein Gegenstück in %1 nur zu raten wäre.</translation>
    </message>
    <message>
        <source>It is now unsupported. %1</source>
        <translation>Es wird jetzt nicht unterstützt. %1</translation>
    </message>
    <message>
        <source>It was cancelled, and has no time. Resume the run.</source>
        <translation>Es wurde abgebrochen und hat keine Zeit. Setzen Sie den Lauf fort.</translation>
    </message>
    <message>
        <source>It is unfinished, with %1 of %2 rounds. Resume the run.</source>
        <translation>Es ist unvollständig, mit %1 von %2 Runden. Setzen Sie den Lauf fort.</translation>
    </message>
    <message>
        <source>It has no figure of the baseline&apos;s kind.</source>
        <translation>Es hat keinen Wert von der Art der Baseline.</translation>
    </message>
    <message>
        <source>It was only checked, and not timed.</source>
        <translation>Es wurde nur geprüft, nicht gemessen.</translation>
    </message>
    <message>
        <source>Its answer could not be checked. %1</source>
        <translation>Seine Antwort ließ sich nicht prüfen. %1</translation>
    </message>
    <message>
        <source>The baseline&apos;s result is cancelled, unfinished or only checked. Measure it again.</source>
        <translation>Das Ergebnis der Baseline ist abgebrochen, unvollständig oder nur geprüft. Messen Sie es erneut.</translation>
    </message>
    <message>
        <source>Results may be lost. %1</source>
        <translation>Ergebnisse können verloren sein. %1</translation>
    </message>
    <message>
        <source>It has no timed case in common with the baseline.</source>
        <translation>Es hat keinen gemessenen Fall mit der Baseline gemeinsam.</translation>
    </message>
    <message>
        <source>%1% slower than %2 (interval %4).</source>
        <translation>%1% langsamer als %2 (Intervall %4).</translation>
    </message>
    <message>
        <source>It took %3× as long as %2 (interval %4), and the times are too noisy to tell.</source>
        <translation>Es brauchte %3× so lange wie %2 (Intervall %4), und die Zeiten streuen zu stark für ein Urteil.</translation>
    </message>
    <message>
        <source>It cannot run here, although another variant can. Leave this backend out. %1</source>
        <translation>Es läuft hier nicht, eine andere Variante aber schon. Lassen Sie dieses Backend weg. %1</translation>
    </message>
    <message>
        <source>No contender has timed both it and the first variant.</source>
        <translation>Kein Kandidat hat sowohl diese als auch die erste Variante gemessen.</translation>
    </message>
    <message>
        <source>The gate passes: no variant is more than %1% slower than the first.</source>
        <translation>Das Gate ist bestanden: Keine Variante ist mehr als %1% langsamer als die erste.</translation>
    </message>
    <message>
        <source>The gate of %1% fails.</source>
        <translation>Das Gate von %1% ist nicht bestanden.</translation>
    </message>
</context>
<context>
    <name>Generate</name>
    <message>
        <source>Say what to generate: man, bash, zsh or fish.</source>
        <translation>Geben Sie an, was erzeugt werden soll: man, bash, zsh oder fish.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be generated.</source>
        <translation>„%1“ lässt sich nicht erzeugen.</translation>
    </message>
    <message>
        <source>Prints the man page, or a shell&apos;s completion script.</source>
        <translation>Gibt die Manpage oder das Vervollständigungsskript einer Shell aus.</translation>
    </message>
</context>
<context>
    <name>GpuCheck</name>
    <message>
        <source>Give --output or --folder, not both.</source>
        <translation>Geben Sie --output oder --folder an, nicht beides.</translation>
    </message>
    <message>
        <source>For a bug report: %1</source>
        <translation>Für einen Fehlerbericht: %1</translation>
    </message>
    <message>
        <source>Checks the results and times on a GPU, and writes one file for a bug report.</source>
        <translation>Prüft Ergebnisse und Zeiten auf einer GPU und schreibt eine Datei für einen Fehlerbericht.</translation>
    </message>
    <message>
        <source>The zip file to write. By default, one named after the time.</source>
        <translation>Die zu schreibende Zip-Datei. Standard: nach der Uhrzeit benannt.</translation>
    </message>
    <message>
        <source>Write the summary and the reports there, in place of a zip file.</source>
        <translation>Zusammenfassung und Berichte dorthin schreiben statt in eine Zip-Datei.</translation>
    </message>
    <message>
        <source>layers, cases, race, bare, sanitizer. By default, all.</source>
        <translation>layers, cases, race, bare, sanitizer. Standard: alle.</translation>
    </message>
    <message>
        <source>By default, the first GPU.</source>
        <translation>Standard: die erste GPU.</translation>
    </message>
    <message>
        <source>For all parts together. By default, 510.</source>
        <translation>Für alle Teile zusammen. Standard: 510.</translation>
    </message>
    <message>
        <source>For the parts layers and race. By default, all.</source>
        <translation>Für die Teile layers und race. Standard: alle.</translation>
    </message>
    <message>
        <source>For the race: small, normal (the default), large.</source>
        <translation>Für den Teil race: small, normal (Standard), large.</translation>
    </message>
    <message>
        <source>For the race: forward (the default), backward.</source>
        <translation>Für den Teil race: forward (Standard), backward.</translation>
    </message>
    <message>
        <source>For the race. By default, each backend&apos;s usual mode.</source>
        <translation>Für den Teil race. Standard: der übliche Modus jedes Backends.</translation>
    </message>
    <message>
        <source>For the race: f32 (the default), bf16, f16, tf32.</source>
        <translation>Für den Teil race: f32 (Standard), bf16, f16, tf32.</translation>
    </message>
</context>
<context>
    <name>Headline</name>
    <message>
        <source>%1 (to %2, by %3×)</source>
        <translation>%1 (gegen %2, um %3×)</translation>
    </message>
    <message>
        <source>%1 more</source>
        <translation>%1 weiteren</translation>
    </message>
    <message>
        <source>%1 loses on %2.</source>
        <translation>%1 verliert bei %2.</translation>
    </message>
    <message>
        <source>No verdict: that needs two timed contenders with one case, report, data type and thread count.</source>
        <translation>Kein Urteil: Dazu braucht es zwei gemessene Kandidaten mit demselben Fall, Bericht, Datentyp und derselben Threadzahl.</translation>
    </message>
    <message>
        <source>%1 takes %2 on %3.</source>
        <translation>%1 braucht %2 auf %3.</translation>
    </message>
    <message>
        <source>The details of each result have the other %1.</source>
        <translation>Die übrigen %1 stehen in den Details der Ergebnisse.</translation>
    </message>
</context>
<context>
    <name>Help</name>
    <message>
        <source>Usage: layerbench [FILE|FOLDER...]
       layerbench COMMAND [OPTIONS]

Finds the backend that runs neural-network layers fastest on this machine.
Without a command, it opens the window.

</source>
        <translation>Aufruf: layerbench [FILE|FOLDER...]
        layerbench COMMAND [OPTIONS]

Findet das Backend, das Layer neuronaler Netze auf diesem Rechner am schnellsten ausführt.
Ohne Befehl öffnet sich das Fenster.

</translation>
    </message>
    <message>
        <source>
`layerbench COMMAND --help` lists a command&apos;s options.
Exit status: 0 done; 1 a result was wrong, crashed, timed out or failed, nothing could run,
or --fail-if-slower tripped; 2 bad usage or an unreadable file; 130 Ctrl-C.
</source>
        <translation>
`layerbench COMMAND --help` listet die Optionen eines Befehls auf.
Exit-Status: 0 fertig; 1 falsches Ergebnis, Absturz, Timeout oder Fehlschlag, nichts war
lauffähig oder --fail-if-slower hat ausgelöst; 2 falscher Aufruf oder unlesbare Datei; 130 Strg-C.
</translation>
    </message>
    <message>
        <source>Usage: layerbench %1 %2[OPTIONS]

%3

</source>
        <translation>Aufruf: layerbench %1 %2[OPTIONS]

%3

</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is neither a command nor a file.</source>
        <translation>„%1“ ist weder ein Befehl noch eine Datei.</translation>
    </message>
    <message>
        <source>The window takes no options. Put a command such as `show` first.</source>
        <translation>Das Fenster nimmt keine Optionen an. Stellen Sie einen Befehl wie `show` voran.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; belongs to no option. Separate the items of a list with commas.</source>
        <translation>„%1“ gehört zu keiner Option. Trennen Sie die Einträge einer Liste mit Kommas.</translation>
    </message>
    <message>
        <source>There is no display for the window. `layerbench --help` lists the commands that need none.</source>
        <translation>Es gibt kein Display für das Fenster. `layerbench --help` listet die Befehle auf, die keines brauchen.</translation>
    </message>
    <message>
        <source>How It Measures</source>
        <translation>So wird gemessen</translation>
    </message>
    <message>
        <source>About LayerBench</source>
        <translation>Über LayerBench</translation>
    </message>
    <message>
        <source>&lt;h3&gt;LayerBench %1&lt;/h3&gt;&lt;p&gt;Finds the backend that runs your layers fastest on this machine.&lt;/p&gt;&lt;p&gt;The source is under the MIT licence. This program uses Qt %2 with Qt Charts, and is therefore distributed under the GNU GPL, version 3.&lt;/p&gt;</source>
        <translation>&lt;h3&gt;LayerBench %1&lt;/h3&gt;&lt;p&gt;Findet das Backend, das Ihre Layer auf diesem Rechner am schnellsten ausführt.&lt;/p&gt;&lt;p&gt;Der Quellcode steht unter der MIT-Lizenz. Dieses Programm nutzt Qt %2 mit Qt Charts und wird daher unter der GNU GPL, Version 3, verbreitet.&lt;/p&gt;</translation>
    </message>
</context>
<context>
    <name>History</name>
    <message>
        <source>None of these results can stand in a history.</source>
        <translation>Keines dieser Ergebnisse passt in einen Verlauf.</translation>
    </message>
    <message>
        <source>What orders the reports: date (the default), or a tag such as version.</source>
        <translation>Was die Berichte ordnet: date (Standard) oder ein Tag wie version.</translation>
    </message>
    <message>
        <source>Finds where a series of reports got slower or faster.</source>
        <translation>Findet, wo eine Folge von Berichten langsamer oder schneller wurde.</translation>
    </message>
    <message>
        <source>No report has the tag &apos;%1&apos;.</source>
        <translation>Kein Bericht hat das Tag „%1“.</translation>
    </message>
    <message>
        <source>No report has a date. Name a tag with --against. For a tool that records neither, put the date into each file&apos;s name: 2026-03-14.json.</source>
        <translation>Kein Bericht hat ein Datum. Nennen Sie mit --against ein Tag. Speichert ein Werkzeug keines von beiden, schreiben Sie das Datum in jeden Dateinamen: 2026-03-14.json.</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>Sprünge</translation>
    </message>
    <message>
        <source>Lines</source>
        <translation>Linien</translation>
    </message>
    <message>
        <source>Each report gives a line one time. A step is a change of level of at least 3% that lasts for two reports or more, and that the line&apos;s own noise between reports cannot explain. Its interval is one of 95%. What else changed there need not be its cause.</source>
        <translation>Jeder Bericht gibt einer Linie eine Zeit. Ein Sprung ist eine Änderung des Niveaus um mindestens 3%, die zwei oder mehr Berichte anhält und die das Rauschen der Linie zwischen den Berichten nicht erklärt. Sein Intervall ist eines von 95%. Was sich dort sonst änderte, muss nicht die Ursache sein.</translation>
    </message>
    <message>
        <source>Edited</source>
        <translation>Bearbeitet</translation>
    </message>
    <message>
        <source>The machine&apos;s control (%1)</source>
        <translation>Die Kontrolle des Rechners (%1)</translation>
    </message>
    <message>
        <source>cold caches</source>
        <translation>kalte Caches</translation>
    </message>
    <message>
        <source>%1 per example</source>
        <translation>%1 je Beispiel</translation>
    </message>
    <message>
        <source>Machine</source>
        <translation>Rechner</translation>
    </message>
    <message>
        <source>%1 has been %2 slower since %3.</source>
        <translation>%1 ist seit %3 um %2 langsamer.</translation>
    </message>
    <message>
        <source>It takes %1 reports of a case to find a step.</source>
        <translation>Für einen Sprung braucht es %1 Berichte zu einem Fall.</translation>
    </message>
    <message>
        <source>No step stands out from the noise.</source>
        <translation>Kein Sprung hebt sich vom Rauschen ab.</translation>
    </message>
    <message>
        <source>%1 is %2 slower in its last report.</source>
        <translation>%1 ist im letzten Bericht um %2 langsamer.</translation>
    </message>
    <message>
        <source>No slowdown has lasted.</source>
        <translation>Keine Verlangsamung hat angehalten.</translation>
    </message>
    <message>
        <source>%1× slower</source>
        <translation>%1× langsamer</translation>
    </message>
    <message>
        <source>%1× faster</source>
        <translation>%1× schneller</translation>
    </message>
    <message>
        <source>%1?</source>
        <translation>%1?</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>Since</source>
        <translation>Seit</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>Vorher</translation>
    </message>
    <message>
        <source>After</source>
        <translation>Nachher</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>Änderung</translation>
    </message>
    <message>
        <source>Interval</source>
        <translation>Intervall</translation>
    </message>
    <message>
        <source>What else changed</source>
        <translation>Was sich sonst änderte</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 bis %2</translation>
    </message>
    <message>
        <source>From</source>
        <translation>Von</translation>
    </message>
    <message>
        <source>To</source>
        <translation>Bis</translation>
    </message>
    <message>
        <source>Times</source>
        <translation>Zeiten</translation>
    </message>
    <message>
        <source>Failures</source>
        <translation>Fehlschläge</translation>
    </message>
    <message>
        <source>Latest level</source>
        <translation>Letztes Niveau</translation>
    </message>
    <message>
        <source>Noise</source>
        <translation>Rauschen</translation>
    </message>
    <message>
        <source>Also changed there: %1.</source>
        <translation>Dort änderte sich auch: %1.</translation>
    </message>
    <message>
        <source>Reports: %1. Lines: %2. Steps: %3 slower, %4 faster.</source>
        <translation>Berichte: %1. Linien: %2. Sprünge: %3 langsamer, %4 schneller.</translation>
    </message>
    <message>
        <source>Marked “?”, as only a later report can tell a step from an outlier: %1.</source>
        <translation>Mit „?“ markiert, da erst ein späterer Bericht einen Sprung von einem Ausreißer unterscheidet: %1.</translation>
    </message>
    <message>
        <source>%1 has failed since %2.</source>
        <translation>%1 schlägt seit %2 fehl.</translation>
    </message>
    <message>
        <source>Other lines that end in a failure: %1.</source>
        <translation>Weitere Linien, die mit einem Fehlschlag enden: %1.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is left out: it has no date such as 2026-03-14.</source>
        <translation>„%1“ wird ausgelassen: Es fehlt ein Datum wie 2026-03-14.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is left out: it has no tag &apos;%2&apos;.</source>
        <translation>„%1“ wird ausgelassen: Es fehlt das Tag „%2“.</translation>
    </message>
    <message>
        <source>various hosts</source>
        <translation>verschiedene Hosts</translation>
    </message>
    <message>
        <source>%1-core</source>
        <translation>%1 Kerne</translation>
    </message>
</context>
<context>
    <name>Html</name>
    <message>
        <source>LayerBench report</source>
        <translation>LayerBench-Bericht</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>Vergleich</translation>
    </message>
    <message>
        <source>Particulars</source>
        <translation>Einzelheiten</translation>
    </message>
    <message>
        <source>Not compared</source>
        <translation>Nicht verglichen</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>Ergebnisse</translation>
    </message>
    <message>
        <source>Machines and settings</source>
        <translation>Rechner und Einstellungen</translation>
    </message>
    <message>
        <source>The charts and tables call %1 “%2”.</source>
        <translation>In Diagrammen und Tabellen heißt %1 „%2“.</translation>
    </message>
    <message>
        <source>Warnings under Particulars: %1.</source>
        <translation>Warnungen unter Einzelheiten: %1.</translation>
    </message>
    <message>
        <source>Time per call</source>
        <translation>Zeit pro Aufruf</translation>
    </message>
    <message>
        <source>Each row is one piece of work, and each column one way to run it. Less is better. %1 marks a winner whose lead is beyond chance, among those with one data type and thread count.</source>
        <translation>Jede Zeile ist eine Aufgabe, jede Spalte eine Art, sie auszuführen. Weniger ist besser. %1 steht für einen Sieger, dessen Vorsprung kein Zufall ist, je Datentyp und Threadzahl.</translation>
    </message>
    <message>
        <source>Case</source>
        <translation>Fall</translation>
    </message>
    <message>
        <source>Where the time goes: %1</source>
        <translation>Wo die Zeit bleibt: %1</translation>
    </message>
    <message>
        <source>Pass</source>
        <translation>Pass</translation>
    </message>
    <message>
        <source>Backend</source>
        <translation>Backend</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>Grund</translation>
    </message>
    <message>
        <source>Results without a time</source>
        <translation>Ergebnisse ohne Zeit</translation>
    </message>
    <message>
        <source>Method</source>
        <translation>Methode</translation>
    </message>
    <message>
        <source>The results from %1 are as that tool measured them. LayerBench has not checked them.</source>
        <translation>Die Ergebnisse aus %1 sind so übernommen, wie dieses Werkzeug sie gemessen hat. LayerBench hat sie nicht geprüft.</translation>
    </message>
    <message>
        <source>Some of these times come from an earlier version of LayerBench, which neither settled its turns nor noticed other programs. They may read too high.</source>
        <translation>Einige dieser Zeiten stammen von einer früheren Version von LayerBench, die weder vor ihren Zügen einschwingen ließ noch andere Programme bemerkte. Sie können zu hoch sein.</translation>
    </message>
</context>
<context>
    <name>Import</name>
    <message>
        <source>It is not valid JSON from line %1: %2</source>
        <translation>Ab Zeile %1 ist die Datei kein gültiges JSON: %2</translation>
    </message>
    <message>
        <source>It is too badly damaged to be read.</source>
        <translation>Die Datei ist zu stark beschädigt, um gelesen zu werden.</translation>
    </message>
    <message>
        <source>It holds no results.</source>
        <translation>Die Datei enthält keine Ergebnisse.</translation>
    </message>
    <message>
        <source>It ends early, before its first whole result.</source>
        <translation>Die Datei endet vor ihrem ersten vollständigen Ergebnis.</translation>
    </message>
    <message>
        <source>Its format is unknown. LayerBench reads its own reports, and the JSON of %1. It also reads CSV: its own, Google Benchmark&apos;s, and tables with headings such as &apos;Name&apos;, &apos;Backend&apos; and &apos;Time (ms)&apos;.</source>
        <translation>Das Format ist unbekannt. LayerBench liest eigene Berichte sowie das JSON von %1. Es liest auch CSV: das eigene, das von Google Benchmark und Tabellen mit Überschriften wie „Name“, „Backend“ und „Time (ms)“.</translation>
    </message>
    <message>
        <source>&apos;time_unit&apos; must be ns, us, ms or s.</source>
        <translation>„time_unit“ muss ns, us, ms oder s sein.</translation>
    </message>
    <message>
        <source>It has version %1 of NVBench&apos;s format, and only version 1 can be read.</source>
        <translation>Die Datei hat Version %1 des NVBench-Formats, lesbar ist nur Version 1.</translation>
    </message>
    <message>
        <source>It is older than version 1 of NVBench&apos;s format.</source>
        <translation>Die Datei ist älter als Version 1 des NVBench-Formats.</translation>
    </message>
    <message>
        <source>It is not a text file.</source>
        <translation>Es ist keine Textdatei.</translation>
    </message>
    <message>
        <source>Cannot read &apos;%1&apos;. The folder holds no reports.</source>
        <translation>„%1“ kann nicht gelesen werden. Der Ordner enthält keine Berichte.</translation>
    </message>
    <message>
        <source>Cannot read &apos;%1&apos;. Permission is denied.</source>
        <translation>„%1“ kann nicht gelesen werden. Der Zugriff wurde verweigert.</translation>
    </message>
    <message>
        <source>The search of &apos;%1&apos; ended at the limit of %2 files.</source>
        <translation>Die Suche in „%1“ endete beim Limit von %2 Dateien.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is the CSV of a report, and is read only if you name it.</source>
        <translation>&apos;%1&apos; ist die CSV-Datei eines Berichts und wird nur gelesen, wenn Sie sie nennen.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; lies deeper than the limit of %2 folders.</source>
        <translation>„%1“ liegt tiefer als das Limit von %2 Ordnerebenen.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is missing, or is not text.</source>
        <translation>„%1“ fehlt oder ist kein Text.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is missing, or is not a number.</source>
        <translation>„%1“ fehlt oder ist keine Zahl.</translation>
    </message>
    <message>
        <source>Record %1: %3</source>
        <translation>Datensatz %1: %3</translation>
    </message>
    <message>
        <source>Record %1, &apos;%2&apos;: %3</source>
        <translation>Datensatz %1, „%2“: %3</translation>
    </message>
    <message>
        <source>It is larger than the limit of %1 MiB for CSV.</source>
        <translation>Die Datei ist größer als das Limit von %1 MiB für CSV.</translation>
    </message>
    <message>
        <source>It has more than the limit of %1 rows.</source>
        <translation>Die Datei überschreitet das Limit von %1 Zeilen.</translation>
    </message>
    <message>
        <source>It has more than the limit of %1 cells.</source>
        <translation>Die Datei überschreitet das Limit von %1 Zellen.</translation>
    </message>
    <message>
        <source>It has more than the limit of %1 columns.</source>
        <translation>Die Datei überschreitet das Limit von %1 Spalten.</translation>
    </message>
    <message>
        <source>Row %1 opens a quote that is never closed.</source>
        <translation>Zeile %1 öffnet ein Anführungszeichen, das nie geschlossen wird.</translation>
    </message>
    <message>
        <source>Row %1 looks cut off, and was left out. If it is whole, end it with a line break.</source>
        <translation>Zeile %1 wirkt abgeschnitten und wurde ausgelassen. Falls sie vollständig ist, beenden Sie sie mit einem Zeilenumbruch.</translation>
    </message>
    <message>
        <source>It has more cells than there are headings. Put quotes around a cell that holds the separator.</source>
        <translation>Sie hat mehr Zellen, als es Überschriften gibt. Setzen Sie eine Zelle, die das Trennzeichen enthält, in Anführungszeichen.</translation>
    </message>
    <message>
        <source>Row %1: %3</source>
        <translation>Zeile %1: %3</translation>
    </message>
    <message>
        <source>Row %1, &apos;%2&apos;: %3</source>
        <translation>Zeile %1, „%2“: %3</translation>
    </message>
    <message>
        <source>It has only %1 of %2 cells.</source>
        <translation>Sie hat nur %1 von %2 Zellen.</translation>
    </message>
    <message>
        <source>It has version %1 of hyperfine&apos;s format, and the newest known is %2.</source>
        <translation>Die Datei hat Version %1 des hyperfine-Formats, die neueste bekannte ist %2.</translation>
    </message>
    <message>
        <source>The file joins more than the limit of %1 runs.</source>
        <translation>Die Datei überschreitet das Limit von %1 aneinandergehängten Läufen.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a time.</source>
        <translation>„%1“ ist keine Zeit.</translation>
    </message>
    <message>
        <source>The time has no known unit. Add ns, us, ms or s to its heading, as in &apos;Time (ms)&apos;, or to each time, or in a column &apos;Unit&apos;.</source>
        <translation>Die Zeit hat keine bekannte Einheit. Ergänzen Sie ns, us, ms oder s in ihrer Überschrift, wie in „Time (ms)“, bei jeder Zeit oder in einer Spalte „Unit“.</translation>
    </message>
    <message>
        <source>It has no time.</source>
        <translation>Sie hat keine Zeit.</translation>
    </message>
    <message>
        <source>It has no name.</source>
        <translation>Sie hat keinen Namen.</translation>
    </message>
    <message>
        <source>Both &apos;%1&apos; and &apos;%2&apos; could hold the time. Give the heading &apos;Time (ms)&apos;, with the right unit, to one column alone. Several backends need a row each, and a column &apos;Backend&apos;.</source>
        <translation>Sowohl „%1“ als auch „%2“ könnte die Zeit enthalten. Geben Sie nur einer Spalte die Überschrift „Time (ms)“, mit der richtigen Einheit. Mehrere Backends brauchen je eine Zeile und eine Spalte „Backend“.</translation>
    </message>
    <message>
        <source>No column holds a time, a mean or a median. Add one with a heading such as &apos;Time (ms)&apos;.</source>
        <translation>Keine Spalte enthält eine Zeit, einen Mittelwert oder einen Median. Fügen Sie eine mit einer Überschrift wie „Time (ms)“ hinzu.</translation>
    </message>
    <message>
        <source>No column names the cases. Add one with the heading &apos;Name&apos;.</source>
        <translation>Keine Spalte benennt die Fälle. Fügen Sie eine mit der Überschrift „Name“ hinzu.</translation>
    </message>
    <message>
        <source>The time &apos;%1&apos; is ambiguous: its last three digits may be decimals or not. Add a zero if they are (%2), or else remove the thousands separator.</source>
        <translation>Die Zeit „%1“ ist mehrdeutig: Ihre letzten drei Ziffern können Nachkommastellen sein oder nicht. Hängen Sie eine Null an, wenn sie es sind (%2), oder entfernen Sie sonst das Tausendertrennzeichen.</translation>
    </message>
</context>
<context>
    <name>Inputs</name>
    <message>
        <source>--where needs FIELD=VALUE, not &apos;%1&apos;.</source>
        <translation>--where braucht FIELD=VALUE, nicht „%1“.</translation>
    </message>
    <message>
        <source>No result has &apos;%1&apos; for that field.</source>
        <translation>Kein Ergebnis hat in diesem Feld den Wert „%1“.</translation>
    </message>
    <message>
        <source>Leave out the names of hosts, users and folders.</source>
        <translation>Lässt Host-, Benutzer- und Ordnernamen weg.</translation>
    </message>
    <message>
        <source>Only results whose case, pass, backend, status or columns hold every word.</source>
        <translation>Nur Ergebnisse, deren Fall, Pass, Backend, Status oder Spalten jedes Wort enthalten.</translation>
    </message>
    <message>
        <source>Only results with this value in a field, a swept value, a tag or a column. May be repeated.</source>
        <translation>Nur Ergebnisse mit diesem Wert in einem Feld, einem Sweep-Wert, einem Tag oder einer Spalte. Mehrfach möglich.</translation>
    </message>
    <message>
        <source>Name a report, or a folder of them.</source>
        <translation>Geben Sie einen Bericht oder einen Ordner mit Berichten an.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is a suite, and holds no results. Measure it with `run --suite`.</source>
        <translation>„%1“ ist eine Suite und enthält keine Ergebnisse. Messen Sie sie mit `run --suite`.</translation>
    </message>
    <message>
        <source>Skipped: %1</source>
        <translation>Übersprungen: %1</translation>
    </message>
    <message>
        <source>An unfinished run has its results in %1.</source>
        <translation>Die Ergebnisse eines unvollständigen Laufs liegen in %1.</translation>
    </message>
    <message>
        <source>No result matches &apos;%1&apos;.</source>
        <translation>Kein Ergebnis passt zu „%1“.</translation>
    </message>
</context>
<context>
    <name>Journal</name>
    <message>
        <source>Another run is writing it.</source>
        <translation>Ein anderer Lauf schreibt gerade in die Datei.</translation>
    </message>
    <message>
        <source>The journal holds %1 of the run&apos;s %2 results, with %3 of the %4 rounds that were measured.</source>
        <translation>Das Journal enthält %1 der %2 Ergebnisse des Laufs, mit %3 der %4 gemessenen Runden.</translation>
    </message>
    <message>
        <source>Line %1: %2</source>
        <translation>Zeile %1: %2</translation>
    </message>
</context>
<context>
    <name>Json</name>
    <message>
        <source>It is nested deeper than the limit of %1 levels.</source>
        <translation>Die Verschachtelung überschreitet das Limit von %1 Ebenen.</translation>
    </message>
    <message>
        <source>An object has more than the limit of %1 keys.</source>
        <translation>Ein Objekt überschreitet das Limit von %1 Schlüsseln.</translation>
    </message>
    <message>
        <source>It is not valid JSON: it holds zero bytes, as binary data and UTF-16 do.</source>
        <translation>Der Inhalt ist kein gültiges JSON: Er enthält Nullbytes, wie Binärdaten und UTF-16.</translation>
    </message>
    <message>
        <source>It is not valid JSON: %1.</source>
        <translation>Der Inhalt ist kein gültiges JSON: %1.</translation>
    </message>
    <message>
        <source>%1 must be an object.</source>
        <translation>%1 muss ein Objekt sein.</translation>
    </message>
    <message>
        <source>%1 must be an array.</source>
        <translation>%1 muss ein Array sein.</translation>
    </message>
    <message>
        <source>%1 must be a string.</source>
        <translation>%1 muss ein String sein.</translation>
    </message>
    <message>
        <source>%1 must be true or false.</source>
        <translation>%1 muss true oder false sein.</translation>
    </message>
    <message>
        <source>%1 must be a number.</source>
        <translation>%1 muss eine Zahl sein.</translation>
    </message>
    <message>
        <source>%1 must be an array of numbers.</source>
        <translation>%1 muss ein Array von Zahlen sein.</translation>
    </message>
    <message>
        <source>%1 must hold at least one time, and only times above zero.</source>
        <translation>%1 muss mindestens eine Zeit enthalten, und nur Zeiten über null.</translation>
    </message>
    <message>
        <source>%1 must be a whole number from %2 to %3.</source>
        <translation>%1 muss eine ganze Zahl von %2 bis %3 sein.</translation>
    </message>
    <message>
        <source>The document</source>
        <translation>Das Dokument</translation>
    </message>
    <message>
        <source>%1 is missing.</source>
        <translation>%1 fehlt.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be &apos;%2&apos;.</source>
        <translation>„%1“ darf nicht „%2“ sein.</translation>
    </message>
    <message>
        <source>Its format is unknown: the key &apos;format&apos; is not &apos;%1&apos;.</source>
        <translation>Das Format ist unbekannt: Der Schlüssel „format“ ist nicht „%1“.</translation>
    </message>
    <message>
        <source>It has format version %1, but this LayerBench reads only up to version %2. Open it with a newer LayerBench.</source>
        <translation>Die Datei hat Formatversion %1, dieses LayerBench liest aber nur bis Version %2. Öffnen Sie sie mit einem neueren LayerBench.</translation>
    </message>
</context>
<context>
    <name>Labels</name>
    <message>
        <source>1 thread</source>
        <translation>1 Thread</translation>
    </message>
    <message>
        <source>%1 threads</source>
        <translation>%1 Threads</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1 auf %2</translation>
    </message>
    <message>
        <source>Forward</source>
        <translation>Forward</translation>
    </message>
    <message>
        <source>Forward + backward</source>
        <translation>Forward + Backward</translation>
    </message>
    <message>
        <source>Training step</source>
        <translation>Trainingsschritt</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>OK</translation>
    </message>
    <message>
        <source>Unsupported</source>
        <translation>Nicht unterstützt</translation>
    </message>
    <message>
        <source>Wrong</source>
        <translation>Falsch</translation>
    </message>
    <message>
        <source>Crashed</source>
        <translation>Abgestürzt</translation>
    </message>
    <message>
        <source>Timed out</source>
        <translation>Timeout</translation>
    </message>
    <message>
        <source>Out of memory</source>
        <translation>Speichermangel</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Fehlgeschlagen</translation>
    </message>
    <message>
        <source>Cancelled</source>
        <translation>Abgebrochen</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>Mittel</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>Median</translation>
    </message>
    <message>
        <source>Min</source>
        <translation>Min</translation>
    </message>
    <message>
        <source>Max</source>
        <translation>Max</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>Wartet</translation>
    </message>
    <message>
        <source>Outputs differ</source>
        <translation>Ausgaben weichen ab</translation>
    </message>
    <message>
        <source>Agrees with peers</source>
        <translation>Wie die anderen</translation>
    </message>
    <message>
        <source>Passed</source>
        <translation>Bestanden</translation>
    </message>
    <message>
        <source>Not checked</source>
        <translation>Ungeprüft</translation>
    </message>
    <message>
        <source>Run: %1</source>
        <translation>Befehl: %1</translation>
    </message>
    <message>
        <source>dequantises in each call</source>
        <translation>dequantisiert bei jedem Aufruf</translation>
    </message>
    <message>
        <source>bf16 activations</source>
        <translation>Aktivierungen in bf16</translation>
    </message>
    <message>
        <source>int8 activations</source>
        <translation>Aktivierungen in int8</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 s</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1 min</translation>
    </message>
    <message>
        <source>%1 h %2 min</source>
        <translation>%1 h %2 min</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>Ergebnisse</translation>
    </message>
</context>
<context>
    <name>List</name>
    <message>
        <source>Layer</source>
        <translation>Layer</translation>
    </message>
    <message>
        <source>Family</source>
        <translation>Familie</translation>
    </message>
    <message>
        <source>Normal case</source>
        <translation>Normaler Fall</translation>
    </message>
    <message>
        <source>Suite</source>
        <translation>Suite</translation>
    </message>
    <message>
        <source>Cases</source>
        <translation>Fälle</translation>
    </message>
    <message>
        <source>Description</source>
        <translation>Beschreibung</translation>
    </message>
    <message>
        <source>A list is of one machine. Give --host once.</source>
        <translation>Eine Liste gilt für einen Rechner. Geben Sie --host einmal an.</translation>
    </message>
    <message>
        <source>Backend</source>
        <translation>Backend</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>Version</translation>
    </message>
    <message>
        <source>Devices</source>
        <translation>Geräte</translation>
    </message>
    <message>
        <source>Modes</source>
        <translation>Modi</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>Status</translation>
    </message>
    <message>
        <source>Available</source>
        <translation>Verfügbar</translation>
    </message>
    <message>
        <source>Say what to list: layers, suites or backends.</source>
        <translation>Geben Sie an, was aufgelistet werden soll: layers, suites oder backends.</translation>
    </message>
    <message>
        <source>There is no list of &apos;%1&apos;.</source>
        <translation>Es gibt keine Liste „%1“.</translation>
    </message>
    <message>
        <source>Lists the layers, the suites, or the backends and whether they can run here.</source>
        <translation>Listet die Layer, die Suiten oder die Backends auf, Letztere mit der Angabe, ob sie hier laufen.</translation>
    </message>
</context>
<context>
    <name>Lists</name>
    <message>
        <source>%1 or %2</source>
        <translation>%1 oder %2</translation>
    </message>
    <message>
        <source>%1 and %2</source>
        <translation>%1 und %2</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1, %2</translation>
    </message>
</context>
<context>
    <name>Method</name>
    <message>
        <source>&lt;p&gt;&lt;b&gt;Every result is checked.&lt;/b&gt; Its outputs and gradients are compared with a reference in double precision. A wrong result cannot win. Where the reference has no answer, the contenders&apos; outputs are held against each other, and if they differ there is no winner.&lt;/p&gt;&lt;p&gt;&lt;b&gt;Backends take turns.&lt;/b&gt; Each round starts fresh workers, which take short turns in shuffled order while the others are frozen. Before each turn a backend settles: it runs off the clock until it is as fast as in a loop of its own. A turn that other programs disturbed is taken again, within a bound. A sample is the mean over about 1 ms of calls.&lt;/p&gt;&lt;p&gt;&lt;b&gt;A winner is statistically real.&lt;/b&gt; Each round counts the same: the median shown is the geometric mean of the undisturbed rounds&apos; medians, and each round gives one ratio. There is a winner when the interval over the rounds, of 95% or more, excludes 1 and the ratio is beyond 3%. Backends are the same when the whole interval lies within 3%. The rest is undecided, and at normal and thorough effort gets more rounds, within a bound. Backends that cannot be loaded together take no turns, and get an unpaired interval.&lt;/p&gt;&lt;p&gt;&lt;b&gt;A library gets credit only for its own work.&lt;/b&gt; Where LayerBench&apos;s own code does the main work, the result is marked †, and counts in no library&apos;s wins or geometric mean.&lt;/p&gt;</source>
        <translation>&lt;p&gt;&lt;b&gt;Jedes Ergebnis wird geprüft.&lt;/b&gt; Seine Ausgaben und Gradienten werden mit einer Referenz in doppelter Genauigkeit verglichen. Ein falsches Ergebnis kann nicht gewinnen. Hat die Referenz keine Antwort, werden die Ausgaben der Kandidaten miteinander verglichen; weichen sie ab, gibt es keinen Sieger.&lt;/p&gt;&lt;p&gt;&lt;b&gt;Backends wechseln sich ab.&lt;/b&gt; Jede Runde startet frische Worker, die in zufälliger Reihenfolge kurz zum Zug kommen, während die anderen eingefroren sind. Vor jedem Zug schwingt ein Backend ein: Es läuft ungemessen, bis es so schnell ist wie in einer eigenen Schleife. Ein Zug, den andere Programme gestört haben, wird in Grenzen wiederholt. Ein Messwert ist das Mittel über die Aufrufe von etwa 1 ms.&lt;/p&gt;&lt;p&gt;&lt;b&gt;Ein Sieger ist statistisch gesichert.&lt;/b&gt; Jede Runde zählt gleich: Der gezeigte Median ist das geometrische Mittel der Mediane aller ungestörten Runden, und jede Runde liefert ein Verhältnis. Einen Sieger gibt es, wenn das Intervall über die Runden, von mindestens 95 %, 1 ausschließt und das Verhältnis um mehr als 3 % abweicht. Backends sind gleich, wenn das ganze Intervall innerhalb von 3 % liegt. Der Rest bleibt unklar und erhält bei normalem und gründlichem Aufwand in Grenzen weitere Runden. Backends, die nicht zugleich geladen werden können, wechseln sich nicht ab und erhalten ein ungepaartes Intervall.&lt;/p&gt;&lt;p&gt;&lt;b&gt;Einer Bibliothek wird nur ihre eigene Arbeit angerechnet.&lt;/b&gt; Leistet eigener Code von LayerBench die Hauptarbeit, ist das Ergebnis mit † markiert und zählt weder zu den Siegen noch zum geometrischen Mittel einer Bibliothek.&lt;/p&gt;</translation>
    </message>
    <message>
        <source>&lt;p&gt;&lt;b&gt;Separate runs are not paired.&lt;/b&gt; They are compared by Welch&apos;s 95% interval on the logarithms of their rounds&apos; medians. On one machine, the interval also covers the change in a fixed control workload that both runs timed. A source without repetitions gets a ratio, but no interval.&lt;/p&gt;</source>
        <translation>&lt;p&gt;&lt;b&gt;Getrennte Läufe sind nicht gepaart.&lt;/b&gt; Sie werden mit dem 95-%-Intervall nach Welch über die Logarithmen ihrer Rundenmediane verglichen. Auf demselben Rechner deckt das Intervall auch die Änderung einer festen Kontrollaufgabe ab, die beide Läufe gemessen haben. Eine Quelle ohne Wiederholungen erhält ein Verhältnis, aber kein Intervall.&lt;/p&gt;</translation>
    </message>
</context>
<context>
    <name>Models</name>
    <message>
        <source>Unknown Layers</source>
        <translation>Unbekannte Layer</translation>
    </message>
    <message>
        <source>Run It on the &amp;Keras Backends</source>
        <translation>Auf den &amp;Keras-Backends ausführen</translation>
    </message>
    <message>
        <source>&amp;Time the Known Layers Singly (%1)</source>
        <translation>Bekannte Layer einzeln &amp;messen (%1)</translation>
    </message>
    <message>
        <source>The model leaves sizes open: %1
Its input&apos;s shape without the batch, such as 224x224x3:</source>
        <translation>Das Modell lässt Größen offen: %1
Shape seiner Eingabe ohne Batch, etwa 224x224x3:</translation>
    </message>
    <message>
        <source>Input Shape</source>
        <translation>Shape der Eingabe</translation>
    </message>
    <message>
        <source>Edit Model</source>
        <translation>Modell bearbeiten</translation>
    </message>
    <message>
        <source>A model inside a layer is not supported.</source>
        <translation>Ein Modell in einem Layer wird nicht unterstützt.</translation>
    </message>
    <message>
        <source>An argument is code or an object of the user&apos;s, which is never run.</source>
        <translation>Ein Argument ist Code oder ein Objekt des Benutzers, und beides wird nie ausgeführt.</translation>
    </message>
    <message>
        <source>Only one of its directions is frozen, which is not supported.</source>
        <translation>Nur eine ihrer Richtungen ist eingefroren, was nicht unterstützt wird.</translation>
    </message>
    <message>
        <source>Masks are not passed from layer to layer.</source>
        <translation>Masken werden nicht von Layer zu Layer weitergereicht.</translation>
    </message>
    <message>
        <source>It is called with &apos;%1&apos;, which is not supported.</source>
        <translation>Der Layer wird mit „%1“ aufgerufen, was nicht unterstützt wird.</translation>
    </message>
    <message>
        <source>A shape holds the size %1.</source>
        <translation>Eine Shape enthält die Größe %1.</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 und %2 weitere</translation>
    </message>
    <message>
        <source>It calls layers more than %1 times.</source>
        <translation>Das Modell ruft Layer mehr als %1-mal auf.</translation>
    </message>
    <message>
        <source>The layer &apos;%1&apos; has no input.</source>
        <translation>Der Layer „%1“ hat keine Eingabe.</translation>
    </message>
    <message>
        <source>Two layers have the name &apos;%1&apos;.</source>
        <translation>Zwei Layer heißen „%1“.</translation>
    </message>
    <message>
        <source>The number of inputs of &apos;%1&apos; must be %2, not %3.</source>
        <translation>Die Zahl der Eingaben von „%1“ muss %2 sein, ist aber %3.</translation>
    </message>
    <message>
        <source>It refers to the layer &apos;%1&apos;, which it lacks.</source>
        <translation>Das Modell verweist auf den Layer „%1“, den es nicht enthält.</translation>
    </message>
    <message>
        <source>It has a cycle: the layer &apos;%1&apos; needs its own output.</source>
        <translation>Das Modell hat einen Zyklus: Der Layer „%1“ braucht seine eigene Ausgabe.</translation>
    </message>
    <message>
        <source>It is more than %1 layers deep.</source>
        <translation>Das Modell ist mehr als %1 Layer tief.</translation>
    </message>
    <message>
        <source>It refers to an output that the layer &apos;%1&apos; lacks.</source>
        <translation>Das Modell verweist auf eine Ausgabe, die der Layer „%1“ nicht hat.</translation>
    </message>
    <message>
        <source>The model has custom layers, and nothing in a model file is ever run: %1. Build it in a function that returns (model, inputs), and name that with --model FILE.py:NAME.</source>
        <translation>Das Modell hat eigene Layer, und nichts aus einer Modelldatei wird je ausgeführt: %1. Bauen Sie es in einer Funktion auf, die (model, inputs) zurückgibt, und nennen Sie diese mit --model FILE.py:NAME.</translation>
    </message>
    <message>
        <source>It is no Keras model. `model.to_json()` and `model.save(&quot;NAME.keras&quot;)` write one.</source>
        <translation>Es ist kein Keras-Modell. `model.to_json()` und `model.save(&quot;NAME.keras&quot;)` schreiben eines.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is neither a Sequential nor a Functional model, so only its code knows its layers.</source>
        <translation>„%1“ ist weder ein Sequential- noch ein Functional-Modell, daher kennt nur sein Code seine Layer.</translation>
    </message>
    <message>
        <source>It has no layer that computes anything.</source>
        <translation>Das Modell hat keinen Layer, der etwas berechnet.</translation>
    </message>
    <message>
        <source>Its description of the model is damaged: %1.</source>
        <translation>Die Beschreibung des Modells ist beschädigt: %1.</translation>
    </message>
    <message>
        <source>%1 must not be empty.</source>
        <translation>%1 darf nicht leer sein.</translation>
    </message>
    <message>
        <source>The model leaves sizes of its input open: %1. Give them with --input-shape, as in 224x224x3.</source>
        <translation>Das Modell lässt Größen seiner Eingabe offen: %1. Geben Sie sie mit --input-shape an, etwa 224x224x3.</translation>
    </message>
    <message>
        <source>%1 takes %2, which %3 does not fit.</source>
        <translation>%1 erwartet %2, und %3 passt nicht dazu.</translation>
    </message>
    <message>
        <source>A model needs an input, and may have %1 steps.</source>
        <translation>Ein Modell braucht eine Eingabe und darf höchstens %1 Schritte haben.</translation>
    </message>
    <message>
        <source>%1 needs a &apos;layer&apos; and its &apos;arguments&apos;.</source>
        <translation>%1 braucht „layer“ und die zugehörigen „arguments“.</translation>
    </message>
    <message>
        <source>It is no layer of Keras.</source>
        <translation>Es ist kein Keras-Layer.</translation>
    </message>
    <message>
        <source>A step has only one output.</source>
        <translation>Ein Schritt hat nur eine Ausgabe.</translation>
    </message>
    <message>
        <source>It shares its weights with a layer of another kind.</source>
        <translation>Der Layer teilt seine Gewichte mit einem Layer anderer Art.</translation>
    </message>
    <message>
        <source>It draws random numbers, so the model could not be checked.</source>
        <translation>Der Layer zieht Zufallszahlen, daher ließe sich das Modell nicht prüfen.</translation>
    </message>
    <message>
        <source>A layer&apos;s output leads to no output of the model.</source>
        <translation>Die Ausgabe eines Layers führt zu keiner Ausgabe des Modells.</translation>
    </message>
    <message>
        <source>An input serves both as an Embedding&apos;s ids and as numbers.</source>
        <translation>Eine Eingabe dient zugleich als IDs für ein Embedding und als Zahlen.</translation>
    </message>
    <message>
        <source>It is a broken archive, or no .keras archive at all (%1).</source>
        <translation>Das Archiv ist defekt oder gar kein .keras-Archiv (%1).</translation>
    </message>
    <message>
        <source>The archive has no config.json, so it holds no Keras model.</source>
        <translation>Das Archiv hat keine config.json und enthält daher kein Keras-Modell.</translation>
    </message>
    <message>
        <source>Its config.json unpacks to more than the limit of %1.</source>
        <translation>Die config.json überschreitet entpackt das Limit von %1.</translation>
    </message>
    <message>
        <source>Its description of the model is longer than the limit of %1.</source>
        <translation>Die Beschreibung des Modells ist länger als die Grenze von %1.</translation>
    </message>
    <message>
        <source>This LayerBench was built without HDF5. Save the model with to_json().</source>
        <translation>Dieses LayerBench wurde ohne HDF5 gebaut. Speichern Sie das Modell mit to_json().</translation>
    </message>
    <message>
        <source>It holds no model, as when save_weights() wrote it. Give the file of model.save() or model.to_json().</source>
        <translation>Sie enthält kein Modell, etwa weil save_weights() sie geschrieben hat. Geben Sie die Datei von model.save() oder model.to_json() an.</translation>
    </message>
    <message>
        <source>It is an HDF5 file that is damaged or cut short.</source>
        <translation>Es ist eine HDF5-Datei, die beschädigt oder abgeschnitten ist.</translation>
    </message>
    <message>
        <source>Unknown model &apos;%1&apos;.</source>
        <translation>Unbekanntes Modell „%1“.</translation>
    </message>
    <message>
        <source>Weights or a pickled model do not say what its inputs are. Load it in a function that returns (model, inputs), and name that as FILE.py:NAME.</source>
        <translation>Gewichte oder ein mit pickle gespeichertes Modell verraten dessen Eingaben nicht. Laden Sie es in einer Funktion, die (model, inputs) zurückgibt, und geben Sie diese als FILE.py:NAME an.</translation>
    </message>
    <message>
        <source>A language model&apos;s config.json stands for many cases, so it cannot be a variant. Race two of those cases.</source>
        <translation>Die config.json eines Sprachmodells steht für viele Fälle und kann daher keine Variante sein. Lassen Sie zwei dieser Fälle antreten.</translation>
    </message>
    <message>
        <source>The input shape &apos;%1&apos;: %2</source>
        <translation>Shape der Eingabe „%1“: %2</translation>
    </message>
    <message>
        <source>It is no file.</source>
        <translation>Es ist keine Datei.</translation>
    </message>
    <message>
        <source>Name the function that returns the model and its inputs, as in %1:%2.</source>
        <translation>Geben Sie die Funktion an, die das Modell und seine Eingaben zurückgibt, etwa %1:%2.</translation>
    </message>
    <message>
        <source>The file has %1.</source>
        <translation>Die Datei enthält %1.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has %2 inputs, so say which one &apos;%3&apos; is: NAME=FILE.npy.</source>
        <translation>„%1“ hat %2 Eingaben. Geben Sie daher an, welche „%3“ ist: NAME=FILE.npy.</translation>
    </message>
    <message>
        <source>The size &apos;%1&apos; must be a whole number from 0 to %2, not &apos;%3&apos;.</source>
        <translation>Die Größe „%1“ muss eine ganze Zahl von 0 bis %2 sein, nicht „%3“.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; leaves sizes open: %2. Give each, as in --dim %3. Its inputs are %4.</source>
        <translation>„%1“ lässt Größen offen: %2. Geben Sie jede an, etwa mit --dim %3. Die Eingaben sind %4.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has no open size &apos;%2&apos;. Its inputs are %3.</source>
        <translation>„%1“ hat keine offene Größe „%2“. Die Eingaben sind %3.</translation>
    </message>
    <message>
        <source>A size is given as seq=128, seq=64,128 or seq=64..512*2, not as &apos;%1&apos;.</source>
        <translation>Eine Größe wird als seq=128, seq=64,128 oder seq=64..512*2 angegeben, nicht als „%1“.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has more than %2 values.</source>
        <translation>„%1“ hat mehr als %2 Werte.</translation>
    </message>
    <message>
        <source>LayerBench has no ops for %1</source>
        <translation>LayerBench hat keine Operationen für %1</translation>
    </message>
    <message>
        <source>It is a graph model of TensorFlow.js, which has no layers. Give the Keras model that it was converted from, or an ONNX file.</source>
        <translation>Es ist ein Graph-Modell von TensorFlow.js, das keine Layer hat. Geben Sie das Keras-Modell an, aus dem es umgewandelt wurde, oder eine ONNX-Datei.</translation>
    </message>
    <message>
        <source>Keras 1 wrote it. Load it in Keras 2, and save it again.</source>
        <translation>Es stammt von Keras 1. Laden Sie es in Keras 2 und speichern Sie es erneut.</translation>
    </message>
    <message>
        <source>It is quantised, and its description alone would be timed in floats. Load it in a function that returns (model, inputs), and name that with --model FILE.py:NAME.</source>
        <translation>Es ist quantisiert, und seine Beschreibung allein würde mit Gleitkommazahlen gemessen. Laden Sie es in einer Funktion, die (model, inputs) zurückgibt, und nennen Sie diese mit --model FILE.py:NAME.</translation>
    </message>
    <message>
        <source>It has no &apos;model_type&apos;, which says what kind of model it is.</source>
        <translation>Es fehlt &apos;model_type&apos;, das die Art des Modells nennt.</translation>
    </message>
    <message>
        <source>It describes a model of the kind &apos;%1&apos;. These can be read: %2. Load any other in a function, and name that as FILE.py:NAME.</source>
        <translation>Die Datei beschreibt ein Modell der Art &apos;%1&apos;. Lesbar sind: %2. Laden Sie jedes andere in einer Funktion und nennen Sie diese als FILE.py:NAME.</translation>
    </message>
    <message>
        <source>%1 must be 1: whole heads are rotated.</source>
        <translation>%1 muss 1 sein: Es werden ganze Köpfe gedreht.</translation>
    </message>
    <message>
        <source>%1 must be silu, gelu, gelu_pytorch_tanh or relu.</source>
        <translation>%1 muss silu, gelu, gelu_pytorch_tanh oder relu sein.</translation>
    </message>
</context>
<context>
    <name>Names</name>
    <message>
        <source>Did you mean &apos;%1&apos;?</source>
        <translation>Meinten Sie „%1“?</translation>
    </message>
    <message>
        <source>The choices are: %1.</source>
        <translation>Zur Wahl stehen: %1.</translation>
    </message>
</context>
<context>
    <name>Origins</name>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>LayerBench&apos;s own code for %1</source>
        <translation>Eigener Code von LayerBench für %1</translation>
    </message>
    <message>
        <source>%1 LayerBench&apos;s own code does the main work, not the library.</source>
        <translation>%1 Eigener Code von LayerBench leistet die Hauptarbeit, nicht die Bibliothek.</translation>
    </message>
    <message>
        <source>The library&apos;s own kernels</source>
        <translation>Die Kernel der Bibliothek selbst</translation>
    </message>
    <message>
        <source>Composed by LayerBench from the library&apos;s kernels</source>
        <translation>Von LayerBench aus Kerneln der Bibliothek zusammengesetzt</translation>
    </message>
    <message>
        <source>LayerBench&apos;s own code, not the library&apos;s</source>
        <translation>Eigener Code von LayerBench, nicht der Bibliothek</translation>
    </message>
</context>
<context>
    <name>Plan</name>
    <message>
        <source>CPU %1 cannot be used. These can: %2.</source>
        <translation>CPU %1 ist nicht nutzbar. Nutzbar sind: %2.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; and &apos;%2&apos; have the same content, so their results could not be told apart.</source>
        <translation>„%1“ und „%2“ haben denselben Inhalt, daher wären ihre Ergebnisse nicht zu unterscheiden.</translation>
    </message>
    <message>
        <source>%1; too large for the memory limit: %2</source>
        <translation>%1; zu groß für die Speichergrenze: %2</translation>
    </message>
    <message>
        <source>Nothing to measure</source>
        <translation>Nichts zu messen</translation>
    </message>
    <message>
        <source>1 measurement, about %1</source>
        <translation>1 Messung, etwa %1</translation>
    </message>
    <message>
        <source>%1 measurements, about %2</source>
        <translation>%1 Messungen, etwa %2</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is a framework in one of several environments. Name them all with --python.</source>
        <translation>„%1“ ist ein Framework in einer von mehreren Umgebungen. Geben Sie alle mit --python an.</translation>
    </message>
    <message>
        <source>Unknown backend &apos;%1&apos;.</source>
        <translation>Unbekanntes Backend „%1“.</translation>
    </message>
    <message>
        <source>Python has not been asked for &apos;%1&apos;.</source>
        <translation>Python wurde nicht nach „%1“ gefragt.</translation>
    </message>
    <message>
        <source>Unknown device &apos;%1&apos;.</source>
        <translation>Unbekanntes Gerät „%1“.</translation>
    </message>
    <message>
        <source>Unknown mode &apos;%1&apos;.</source>
        <translation>Unbekannter Modus „%1“.</translation>
    </message>
    <message>
        <source>Unknown data type &apos;%1&apos;.</source>
        <translation>Unbekannter Datentyp „%1“.</translation>
    </message>
    <message>
        <source>A function runs only on %1. Choose one.</source>
        <translation>Eine Funktion läuft nur auf %1. Wählen Sie eines davon.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; needs %2. %3</source>
        <translation>„%1“ braucht %2. %3</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has opset %2, which is newer than %3 %4 runs: up to %5. Export it with an older opset, or name a newer build with --onnxruntime.</source>
        <translation>„%1“ hat Opset %2, aber %3 %4 führt nur Opsets bis %5 aus. Exportieren Sie es mit einem älteren Opset, oder geben Sie mit --onnxruntime einen neueren Build an.</translation>
    </message>
    <message>
        <source>None of the chosen backends can run this model. Choose %1.</source>
        <translation>Keines der gewählten Backends kann dieses Modell ausführen. Wählen Sie %1.</translation>
    </message>
    <message>
        <source>From 2 to %1 variants can race each other, not %2.</source>
        <translation>Es können 2 bis %1 Varianten gegeneinander antreten, nicht %2.</translation>
    </message>
    <message>
        <source>Variants race case by case, so each needs the same number of cases. &apos;%1&apos; has %2, and &apos;%3&apos; has %4.</source>
        <translation>Varianten treten Fall für Fall an, brauchen also gleich viele Fälle. „%1“ hat %2, und „%3“ hat %4.</translation>
    </message>
</context>
<context>
    <name>Printing</name>
    <message>
        <source>Checked only against the other contenders&apos; outputs. %1</source>
        <translation>Nur gegen die Ausgaben der anderen Kandidaten geprüft. %1</translation>
    </message>
    <message>
        <source>Large weights and caches of decode cases come from memory, as in a whole model: the calls go through copies of them. --weights changes that.</source>
        <translation>Große Gewichte und Caches von Decode-Fällen kommen aus dem Hauptspeicher, wie in einem ganzen Modell: Die Aufrufe gehen reihum durch Kopien davon. --weights ändert das.</translation>
    </message>
    <message>
        <source>%1 results</source>
        <translation>Ergebnisse: %1</translation>
    </message>
    <message>
        <source>Breakdown of %1</source>
        <translation>Aufteilung von %1</translation>
    </message>
    <message>
        <source>Nodes of %1</source>
        <translation>Knoten von %1</translation>
    </message>
</context>
<context>
    <name>Profile</name>
    <message>
        <source>Race %1 on all backends</source>
        <translation>%1 auf allen Backends messen</translation>
    </message>
    <message>
        <source>%1 against %2</source>
        <translation>%1 gegen %2</translation>
    </message>
    <message>
        <source>The costliest is %1, with %2, or %3 of the time.</source>
        <translation>Am teuersten ist %1, mit %2 oder %3 der Zeit.</translation>
    </message>
    <message>
        <source>The largest difference is in %1: %2 for %3, and %4 for %5.</source>
        <translation>Der größte Unterschied liegt in %1: %2 bei %3 und %4 bei %5.</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>Knoten</translation>
    </message>
    <message>
        <source>Share of the difference</source>
        <translation>Anteil am Unterschied</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>Unterschied</translation>
    </message>
    <message>
        <source>Ops</source>
        <translation>Ops</translation>
    </message>
    <message>
        <source>Sum of the nodes</source>
        <translation>Summe der Knoten</translation>
    </message>
    <message>
        <source>A whole call, without the profiler</source>
        <translation>Ein ganzer Aufruf, ohne Profiler</translation>
    </message>
    <message>
        <source>layout and type conversions</source>
        <translation>Umwandlungen von Layout und Typ</translation>
    </message>
    <message>
        <source>quantising and dequantising</source>
        <translation>Quantisieren und Dequantisieren</translation>
    </message>
    <message>
        <source>overhead outside the nodes</source>
        <translation>Overhead außerhalb der Knoten</translation>
    </message>
    <message>
        <source>Profile of %1: %2</source>
        <translation>Profil von %1: %2</translation>
    </message>
    <message>
        <source>No result has a profile. Run with --profile.</source>
        <translation>Kein Ergebnis hat ein Profil. Messen Sie mit --profile.</translation>
    </message>
</context>
<context>
    <name>Progress</name>
    <message>
        <source>[%1] %2 left  %3</source>
        <translation>[%1] noch %2  %3</translation>
    </message>
    <message>
        <source>converting %1</source>
        <translation>%1 wird umgewandelt</translation>
    </message>
    <message>
        <source>%1 on the reference</source>
        <translation>%1 auf der Referenz</translation>
    </message>
    <message>
        <source>starting %1</source>
        <translation>%1 startet</translation>
    </message>
    <message>
        <source>compiling %1</source>
        <translation>%1 wird kompiliert</translation>
    </message>
    <message>
        <source>preparing %1</source>
        <translation>%1 wird vorbereitet</translation>
    </message>
    <message>
        <source>checking %1</source>
        <translation>%1 wird geprüft</translation>
    </message>
    <message>
        <source>timing %1</source>
        <translation>%1 wird gemessen</translation>
    </message>
    <message>
        <source>profiling %1</source>
        <translation>Profil von %1</translation>
    </message>
    <message>
        <source>measuring the machine&apos;s peak</source>
        <translation>die Spitzenleistung wird gemessen</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%1 in %2</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1 auf %2</translation>
    </message>
    <message>
        <source>Round %1 of %2, %3</source>
        <translation>Runde %1 von %2, %3</translation>
    </message>
</context>
<context>
    <name>Python</name>
    <message>
        <source>&apos;%1&apos; is no Python interpreter or environment.</source>
        <translation>„%1“ ist weder ein Python-Interpreter noch eine Python-Umgebung.</translation>
    </message>
</context>
<context>
    <name>Reasons</name>
    <message>
        <source>Its library was not found when LayerBench was built. Install the library and build again.</source>
        <translation>Die Bibliothek wurde beim Build von LayerBench nicht gefunden. Installieren Sie sie und bauen Sie neu.</translation>
    </message>
    <message>
        <source>The framework is not installed.</source>
        <translation>Das Framework ist nicht installiert.</translation>
    </message>
    <message>
        <source>Python could not import the framework.</source>
        <translation>Python konnte das Framework nicht importieren.</translation>
    </message>
    <message>
        <source>The function could not be called.</source>
        <translation>Die Funktion konnte nicht aufgerufen werden.</translation>
    </message>
    <message>
        <source>The model could not be loaded.</source>
        <translation>Das Modell konnte nicht geladen werden.</translation>
    </message>
    <message>
        <source>The model could not be exported to ONNX.</source>
        <translation>Das Modell konnte nicht nach ONNX exportiert werden.</translation>
    </message>
    <message>
        <source>No NVIDIA driver is installed. This backend needs an NVIDIA GPU and its driver.</source>
        <translation>Es ist kein NVIDIA-Treiber installiert. Dieses Backend braucht eine NVIDIA-GPU und ihren Treiber.</translation>
    </message>
    <message>
        <source>The NVIDIA driver is too old. Update it.</source>
        <translation>Der NVIDIA-Treiber ist zu alt. Aktualisieren Sie ihn.</translation>
    </message>
    <message>
        <source>No GPU was found.</source>
        <translation>Es wurde keine GPU gefunden.</translation>
    </message>
    <message>
        <source>A library that the backend needs was not found. Install it, or add its folder to LD_LIBRARY_PATH.</source>
        <translation>Eine Bibliothek, die das Backend braucht, wurde nicht gefunden. Installieren Sie sie oder nehmen Sie ihren Ordner in LD_LIBRARY_PATH auf.</translation>
    </message>
    <message>
        <source>The backend cannot run this case.</source>
        <translation>Das Backend kann diesen Fall nicht ausführen.</translation>
    </message>
    <message>
        <source>The answer differs from the reference.</source>
        <translation>Die Ausgabe weicht von der Referenz ab.</translation>
    </message>
    <message>
        <source>The answer differs from the stored one.</source>
        <translation>Die Ausgabe weicht von der gespeicherten ab.</translation>
    </message>
    <message>
        <source>The answer holds NaN or infinity, or was not written.</source>
        <translation>Die Ausgabe enthält NaN oder Unendlich oder wurde nicht geschrieben.</translation>
    </message>
    <message>
        <source>The reference gave no answer to check against.</source>
        <translation>Die Referenz lieferte keine Ausgabe für die Prüfung.</translation>
    </message>
    <message>
        <source>The worker could not be started.</source>
        <translation>Der Worker konnte nicht gestartet werden.</translation>
    </message>
    <message>
        <source>The worker ended unexpectedly.</source>
        <translation>Der Worker wurde unerwartet beendet.</translation>
    </message>
    <message>
        <source>The worker broke the protocol.</source>
        <translation>Der Worker hat das Protokoll verletzt.</translation>
    </message>
    <message>
        <source>The backend reported an error.</source>
        <translation>Das Backend hat einen Fehler gemeldet.</translation>
    </message>
    <message>
        <source>The worker exceeded the time limit.</source>
        <translation>Der Worker hat das Zeitlimit überschritten.</translation>
    </message>
    <message>
        <source>There is not enough memory for this case.</source>
        <translation>Der Speicher reicht für diesen Fall nicht aus.</translation>
    </message>
    <message>
        <source>The run was stopped before this was measured.</source>
        <translation>Der Lauf wurde vor dieser Messung gestoppt.</translation>
    </message>
    <message>
        <source>Other programs used the processor during the run, so times are longer and less even than on an idle machine.</source>
        <translation>Andere Programme nutzten während des Laufs den Prozessor, daher sind die Zeiten länger und ungleichmäßiger als auf einem unbelasteten Rechner.</translation>
    </message>
    <message>
        <source>The processor&apos;s clock is set to save power. The &apos;performance&apos; governor gives steadier times.</source>
        <translation>Der Prozessortakt ist auf Energiesparen eingestellt. Der Governor „performance“ liefert stabilere Zeiten.</translation>
    </message>
    <message>
        <source>The machine ran on its battery, which may slow it down.</source>
        <translation>Der Rechner lief im Akkubetrieb, was ihn bremsen kann.</translation>
    </message>
    <message>
        <source>The GPU lowered its clocks while it was timed.</source>
        <translation>Die GPU hat während der Messung ihren Takt gesenkt.</translation>
    </message>
    <message>
        <source>A call of the library failed, so another way was timed.</source>
        <translation>Ein Aufruf der Bibliothek schlug fehl, daher wurde ein anderer Weg gemessen.</translation>
    </message>
    <message>
        <source>A backend was built without optimisation.</source>
        <translation>Ein Backend wurde ohne Optimierung gebaut.</translation>
    </message>
    <message>
        <source>This development build has workers for another processor. A packaged build has them for every one.</source>
        <translation>Dieser Entwicklungs-Build hat Worker für einen anderen Prozessor. Ein Paket hat sie für jeden.</translation>
    </message>
    <message>
        <source>A machine that was to take part gave no results.</source>
        <translation>Ein Rechner, der teilnehmen sollte, hat keine Ergebnisse geliefert.</translation>
    </message>
    <message>
        <source>There are more threads than CPUs to run them.</source>
        <translation>Es gibt mehr Threads als CPUs, die sie ausführen.</translation>
    </message>
    <message>
        <source>The answer could not be checked, so it may be wrong.</source>
        <translation>Die Ausgabe konnte nicht geprüft werden und kann daher falsch sein.</translation>
    </message>
    <message>
        <source>The function takes no tensors and always returns the same, so a compiler may have worked out its result beforehand.</source>
        <translation>Die Funktion nimmt keine Tensoren an und liefert immer dasselbe, daher hat ein Compiler ihr Ergebnis womöglich vorberechnet.</translation>
    </message>
    <message>
        <source>Times drifted from round to round.</source>
        <translation>Die Zeiten drifteten von Runde zu Runde.</translation>
    </message>
    <message>
        <source>Samples fall into two groups, so no one figure describes them.</source>
        <translation>Die Messwerte zerfallen in zwei Gruppen, daher beschreibt sie keine einzelne Zahl.</translation>
    </message>
    <message>
        <source>The tool that wrote the file has no time for it.</source>
        <translation>Das Werkzeug, das die Datei geschrieben hat, nennt dafür keine Zeit.</translation>
    </message>
    <message>
        <source>The file ends early. Its complete results were read.</source>
        <translation>Die Datei endet vorzeitig. Ihre vollständigen Ergebnisse wurden gelesen.</translation>
    </message>
    <message>
        <source>A record could not be read, and was left out.</source>
        <translation>Ein Datensatz war nicht lesbar und wurde ausgelassen.</translation>
    </message>
    <message>
        <source>The journal could not be written, so this run could not be resumed after a crash.</source>
        <translation>Das Journal konnte nicht geschrieben werden, daher ließe sich dieser Lauf nach einem Absturz nicht fortsetzen.</translation>
    </message>
</context>
<context>
    <name>Replay</name>
    <message>
        <source>It must name just the measurement of its folder.</source>
        <translation>Die Datei darf nur die Messung ihres Ordners nennen.</translation>
    </message>
    <message>
        <source>Its caches were not as the others&apos; were. Replay its case&apos;s folder alone.</source>
        <translation>Die Caches waren anders eingestellt als bei den übrigen. Wiederholen Sie den Ordner dieses Falls einzeln.</translation>
    </message>
    <message>
        <source>Name one folder of artifacts.</source>
        <translation>Geben Sie genau einen Ordner mit Artefakten an.</translation>
    </message>
    <message>
        <source>Reruns a folder of artifacts, checks the outputs and compares the times.</source>
        <translation>Führt einen Ordner mit Artefakten erneut aus, prüft die Ausgaben und vergleicht die Zeiten.</translation>
    </message>
    <message>
        <source>It is no folder.</source>
        <translation>Es ist kein Ordner.</translation>
    </message>
    <message>
        <source>It holds no artifacts. `layerbench artifacts` writes them.</source>
        <translation>Der Ordner enthält keine Artefakte. `layerbench artifacts` schreibt sie.</translation>
    </message>
    <message>
        <source>Another folder holds the same case and contender.</source>
        <translation>Ein anderer Ordner enthält denselben Fall und Kandidaten.</translation>
    </message>
</context>
<context>
    <name>Reports</name>
    <message>
        <source>%1 must not be empty.</source>
        <translation>%1 darf nicht leer sein.</translation>
    </message>
    <message>
        <source>%1 must be an array.</source>
        <translation>%1 muss ein Array sein.</translation>
    </message>
    <message>
        <source>%1 is negative or too large.</source>
        <translation>%1 ist negativ oder zu groß.</translation>
    </message>
    <message>
        <source>%1 must be above zero, and not absurdly large.</source>
        <translation>%1 muss über null liegen und darf nicht absurd groß sein.</translation>
    </message>
</context>
<context>
    <name>Run</name>
    <message>
        <source>None of the backends has &apos;%1&apos;, so it is left out.</source>
        <translation>Keines der Backends hat „%1“, daher entfällt es.</translation>
    </message>
    <message>
        <source>Nothing could be checked.</source>
        <translation>Nichts konnte geprüft werden.</translation>
    </message>
    <message>
        <source>Save the report as JSON.</source>
        <translation>Speichert den Bericht als JSON.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; runs no functions, so it is left out.</source>
        <translation>„%1“ führt keine Funktionen aus und entfällt daher.</translation>
    </message>
    <message>
        <source>--passes applies to layers. A function is timed as it is written.</source>
        <translation>--passes gilt für Layer. Eine Funktion wird so gemessen, wie sie geschrieben ist.</translation>
    </message>
    <message>
        <source>--save-suite and --output name the same file.</source>
        <translation>--save-suite und --output nennen dieselbe Datei.</translation>
    </message>
    <message>
        <source>--trace names a file that the run uses for something else.</source>
        <translation>--trace nennt eine Datei, die der Lauf für etwas anderes braucht.</translation>
    </message>
    <message>
        <source>Saved the suite %1.</source>
        <translation>Die Suite %1 wurde gespeichert.</translation>
    </message>
    <message>
        <source>A suite names no files, so the functions, modules and ONNX files are not in it.</source>
        <translation>Eine Suite nennt keine Dateien, daher enthält sie die Funktionen, Module und ONNX-Dateien nicht.</translation>
    </message>
    <message>
        <source>--%1 cannot go with --resume: the run keeps its selection.</source>
        <translation>--%1 ist mit --resume nicht möglich: Der Lauf behält seine Auswahl.</translation>
    </message>
    <message>
        <source>Time a Python function of your own on Keras&apos;s frameworks. May be repeated.</source>
        <translation>Misst eine eigene Python-Funktion auf den Frameworks von Keras. Mehrfach möglich.</translation>
    </message>
    <message>
        <source>List what would be measured and how long that takes, or with --host and --slurm the commands. Writes no report.</source>
        <translation>Auflisten, was gemessen würde und wie lange das dauert, oder mit --host und --slurm die Befehle. Schreibt keinen Bericht.</translation>
    </message>
    <message>
        <source>Take the selection from a file with a flag on each line.</source>
        <translation>Liest die Auswahl aus einer Datei mit einem Flag pro Zeile.</translation>
    </message>
    <message>
        <source>Finish a stopped or killed run, given its report or journal.</source>
        <translation>Führt einen gestoppten oder zwangsweise beendeten Lauf anhand seines Berichts oder Journals zu Ende.</translation>
    </message>
    <message>
        <source>Checks and times layers on backends, and prints who is fastest.</source>
        <translation>Prüft und misst Layer auf Backends und gibt aus, welches am schnellsten ist.</translation>
    </message>
    <message>
        <source>The journal of an unfinished run cannot be moved there.</source>
        <translation>Das Journal eines unvollständigen Laufs kann nicht dorthin verschoben werden.</translation>
    </message>
    <message>
        <source>An earlier run with this output did not finish. To finish it: %1</source>
        <translation>Ein früherer Lauf mit dieser Ausgabedatei ist unvollständig. Zum Fortsetzen: %1</translation>
    </message>
    <message>
        <source>It is newer than the journal. Name another file with --output.</source>
        <translation>Die Datei ist neuer als das Journal. Geben Sie mit --output eine andere an.</translation>
    </message>
    <message>
        <source>--output saves a JSON report. `layerbench chart` makes other files of it.</source>
        <translation>--output speichert einen JSON-Bericht. `layerbench chart` erzeugt daraus andere Dateien.</translation>
    </message>
    <message>
        <source>Its run is still going.</source>
        <translation>Der zugehörige Lauf ist noch im Gange.</translation>
    </message>
    <message>
        <source>Another run is writing it.</source>
        <translation>Ein anderer Lauf schreibt gerade in die Datei.</translation>
    </message>
    <message>
        <source>This run keeps no journal. %1</source>
        <translation>Dieser Lauf führt kein Journal. %1</translation>
    </message>
    <message>
        <source>%1 %2 To save those and measure the rest, where there is room: %3 --output FILE</source>
        <translation>%1 %2 Um diese zu speichern und den Rest zu messen, wo Platz ist: %3 --output FILE</translation>
    </message>
    <message>
        <source>To finish the run: %1</source>
        <translation>Zum Fortsetzen des Laufs: %1</translation>
    </message>
    <message>
        <source>Nothing was measured, so %1 is left as it was.</source>
        <translation>Es wurde nichts gemessen, daher bleibt %1 unverändert.</translation>
    </message>
    <message>
        <source>%1 The results are in the journal. To save them: %2 --output FILE</source>
        <translation>%1 Die Ergebnisse stehen im Journal. Zum Speichern: %2 --output FILE</translation>
    </message>
    <message>
        <source>%1 So the run was stopped. All that it measured is in %2. To finish it: %3</source>
        <translation>%1 Daher wurde der Lauf gestoppt. Alles Gemessene steht in %2. Zum Abschließen: %3</translation>
    </message>
    <message>
        <source>The report is in %1.</source>
        <translation>Der Bericht liegt in %1.</translation>
    </message>
    <message>
        <source>--memory-limit needs a size such as 512M or 8G, not &apos;%1&apos;.</source>
        <translation>--memory-limit braucht eine Größe wie 512M oder 8G, nicht „%1“.</translation>
    </message>
    <message>
        <source>For one contender&apos;s round of one case. By default, 300.</source>
        <translation>Für eine Runde eines Kandidaten in einem Fall. Standard: 300.</translation>
    </message>
    <message>
        <source>For one case, such as 8G. By default, 80% of what is free.</source>
        <translation>Für einen Fall, etwa 8G. Standard: 80&#xa0;% des freien Speichers.</translation>
    </message>
    <message>
        <source>Nothing could run. %1</source>
        <translation>Nichts konnte ausgeführt werden. %1</translation>
    </message>
</context>
<context>
    <name>Selection</name>
    <message>
        <source>cpu, gpu, gpu:0 and so on. By default, all.</source>
        <translation>cpu, gpu, gpu:0 usw. Standard: alle.</translation>
    </message>
    <message>
        <source>f32 (the default), bf16, f16, tf32.</source>
        <translation>f32 (Standard), bf16, f16, tf32.</translation>
    </message>
    <message>
        <source>--%1 %2 belongs to no --%3.</source>
        <translation>--%1 %2 gehört zu keiner --%3.</translation>
    </message>
    <message>
        <source>--input %1 is for an input that has a file already.</source>
        <translation>--input %1 gilt einer Eingabe, die schon eine Datei hat.</translation>
    </message>
    <message>
        <source>--dim %1 is no open size of an ONNX file, and no parameter of a module&apos;s function.</source>
        <translation>--dim %1 ist weder eine offene Größe einer ONNX-Datei noch ein Parameter der Funktion eines Moduls.</translation>
    </message>
    <message>
        <source>--input belongs to a --model that is an ONNX file.</source>
        <translation>--input gehört zu einem --model, das eine ONNX-Datei ist.</translation>
    </message>
    <message>
        <source>--batch applies to layers. A function takes --param.</source>
        <translation>--batch gilt für Layer. Für eine Funktion gibt es --param.</translation>
    </message>
    <message>
        <source>--batch takes one number. For several, use --dim batch=1,8,64.</source>
        <translation>--batch nimmt eine Zahl. Für mehrere verwenden Sie --dim batch=1,8,64.</translation>
    </message>
    <message>
        <source>--batch takes one number. For several, use a sweep: --case &apos;Dense(8)@{1,8,64}x16&apos;.</source>
        <translation>--batch nimmt eine einzige Zahl an. Für mehrere dient ein Sweep: --case &apos;Dense(8)@{1,8,64}x16&apos;.</translation>
    </message>
    <message>
        <source>%1 Add --known-layers to time the known ones singly (%2).</source>
        <translation>%1 Mit --known-layers werden die bekannten einzeln gemessen (%2).</translation>
    </message>
    <message>
        <source>--input-shape belongs to --model.</source>
        <translation>--input-shape gehört zu --model.</translation>
    </message>
    <message>
        <source>--input-shape is for Keras models. This one takes --dim NAME=SIZE.</source>
        <translation>--input-shape gilt für Keras-Modelle. Dieses Modell nimmt --dim NAME=SIZE.</translation>
    </message>
    <message>
        <source>--input-shape is for Keras models. A config.json takes --batch.</source>
        <translation>--input-shape ist für Keras-Modelle. Eine config.json nimmt --batch.</translation>
    </message>
    <message>
        <source>Case &apos;%1&apos;: %2</source>
        <translation>Fall „%1“: %2</translation>
    </message>
    <message>
        <source>--shapes applies to --layers. Suites and cases have their own.</source>
        <translation>--shapes gilt für --layers. Suiten und Fälle haben eigene Shapes.</translation>
    </message>
    <message>
        <source>--optimizers needs the train pass, and a case that it applies to.</source>
        <translation>--optimizers braucht den Pass train und einen Fall, für den er gilt.</translation>
    </message>
    <message>
        <source>--tag needs KEY=VALUE, not &apos;%1&apos;.</source>
        <translation>--tag braucht KEY=VALUE, nicht „%1“.</translation>
    </message>
    <message>
        <source>The cases of a suite.</source>
        <translation>Die Fälle einer Suite.</translation>
    </message>
    <message>
        <source>Layers, at the sizes of --shapes. With no suite or case: all.</source>
        <translation>Layer, in den Größen von --shapes. Ohne Suite oder Fall: alle.</translation>
    </message>
    <message>
        <source>small, normal (the default), large.</source>
        <translation>small, normal (Standard), large.</translation>
    </message>
    <message>
        <source>MobileNet, MobileNetV2, ResNet50, BertEncoderBlock, MobileBERT, ImdbBiLstm, an .onnx or .pt2 file, a PyTorch or Keras model as FILE.py:NAME, a Keras model as JSON, .keras or .h5, or a language model&apos;s config.json. May be repeated.</source>
        <translation>MobileNet, MobileNetV2, ResNet50, BertEncoderBlock, MobileBERT, ImdbBiLstm, eine .onnx- oder .pt2-Datei, ein PyTorch- oder Keras-Modell als FILE.py:NAME, ein Keras-Modell als JSON, .keras oder .h5 oder die config.json eines Sprachmodells. Mehrfach möglich.</translation>
    </message>
    <message>
        <source>Where calls find large weights: memory or cached. By default (auto), memory for the decode cases of language models.</source>
        <translation>Wo Aufrufe große Gewichte finden: memory oder cached. Standardmäßig (auto) memory für die Decode-Fälle von Sprachmodellen.</translation>
    </message>
    <message>
        <source>--breakdown needs a built-in or a Keras model.</source>
        <translation>--breakdown braucht ein eingebautes Modell oder ein Keras-Modell.</translation>
    </message>
    <message>
        <source>Also time each layer of each model alone, and give its share.</source>
        <translation>Misst zusätzlich jeden Layer jedes Modells einzeln und nennt seinen Anteil.</translation>
    </message>
    <message>
        <source>A case of your own, such as &apos;Dense(256)@32x256&apos; or &apos;nn.Linear(64, 8)@32x64&apos;, or a sweep, such as &apos;Dense({256,512})@{1..64*2}x256&apos;. May be repeated.</source>
        <translation>Ein eigener Fall wie &apos;Dense(256)@32x256&apos; oder &apos;nn.Linear(64, 8)@32x64&apos; oder ein Sweep wie &apos;Dense({256,512})@{1..64*2}x256&apos;. Mehrfach möglich.</translation>
    </message>
    <message>
        <source>Of a model with unknown layers, time the known ones singly.</source>
        <translation>Misst bei einem Modell mit unbekannten Layern die bekannten einzeln.</translation>
    </message>
    <message>
        <source>Replaces the batch size of every layer, model, case and suite.</source>
        <translation>Ersetzt die Batchgröße aller Layer, Modelle, Fälle und Suiten.</translation>
    </message>
    <message>
        <source>Save the cases as a suite, for --suite. With --dry-run, nothing is measured.</source>
        <translation>Speichert die Fälle als Suite für --suite. Mit --dry-run wird nichts gemessen.</translation>
    </message>
    <message>
        <source>%1. By default, those that need no Python. One named twice races itself.</source>
        <translation>%1. Standard: alle, die kein Python brauchen. Ein doppelt genanntes tritt gegen sich selbst an.</translation>
    </message>
    <message>
        <source>Values of a parameter of --function. May be repeated: every combination is timed.</source>
        <translation>Werte eines Parameters von --function. Mehrfach möglich: Jede Kombination wird gemessen.</translation>
    </message>
    <message>
        <source>An open size of an ONNX file, or a parameter of a module&apos;s function: seq=128, or batch=1..64*2. May be repeated.</source>
        <translation>Eine offene Größe einer ONNX-Datei oder ein Parameter der Funktion eines Moduls: seq=128 oder batch=1..64*2. Mehrfach möglich.</translation>
    </message>
    <message>
        <source>A .npy file for an input of an ONNX file. By default, inputs are seeded.</source>
        <translation>Eine .npy-Datei für eine Eingabe einer ONNX-Datei. Standardmäßig werden Eingaben aus einem Startwert erzeugt.</translation>
    </message>
    <message>
        <source>A Keras model&apos;s input without its batch, such as 224x224x3.</source>
        <translation>Die Eingabe eines Keras-Modells ohne den Batch, etwa 224x224x3.</translation>
    </message>
    <message>
        <source>forward (the default), backward, train.</source>
        <translation>forward (Standard), backward, train.</translation>
    </message>
    <message>
        <source>For the train pass: Adam (the default), NonFusedAdam, SGD.</source>
        <translation>Für den Pass train: Adam (Standard), NonFusedAdam, SGD.</translation>
    </message>
    <message>
        <source>eager, graph, extended, fused, autocluster, or each backend&apos;s usual one (the default).</source>
        <translation>eager, graph, extended, fused, autocluster oder der übliche Modus jedes Backends (Standard).</translation>
    </message>
    <message>
        <source>Thread counts. By default, the physical performance cores.</source>
        <translation>Thread-Zahlen. Standard: die Zahl der physischen Performance-Kerne.</translation>
    </message>
    <message>
        <source>Pin the threads to these CPUs, such as 0-3,8.</source>
        <translation>Bindet die Threads an diese CPUs, etwa 0-3,8.</translation>
    </message>
    <message>
        <source>hot (the default), or cold: empty the caches before each call.</source>
        <translation>hot (Standard) oder cold: leert die Caches vor jedem Aufruf.</translation>
    </message>
    <message>
        <source>quick (3 rounds), normal (5, the default) or thorough (10).</source>
        <translation>quick (3 Runden), normal (5, Standard) oder thorough (10).</translation>
    </message>
    <message>
        <source>Check the results against the reference, and time nothing.</source>
        <translation>Prüft die Ergebnisse gegen die Referenz, ohne Zeiten zu messen.</translation>
    </message>
    <message>
        <source>A note for the report. May be repeated.</source>
        <translation>Eine Notiz für den Bericht. Mehrfach möglich.</translation>
    </message>
    <message>
        <source>A backend cannot run on %1 threads, only on 1 to %2.</source>
        <translation>Ein Backend kann nicht mit %1 Threads laufen, nur mit 1 bis %2.</translation>
    </message>
    <message>
        <source>A model, an ONNX file, FILE.py:NAME or a case that races the other variants by turns, and is held against the first. Repeat it for each.</source>
        <translation>Ein Modell, eine ONNX-Datei, FILE.py:NAME oder ein Fall, der abwechselnd mit den anderen Varianten läuft und mit der ersten verglichen wird. Für jede wiederholen.</translation>
    </message>
    <message>
        <source>Exit with 1 if a variant is slower than the first by more than this, or cannot be compared with it.</source>
        <translation>Mit 1 beenden, wenn eine Variante um mehr als dies langsamer ist als die erste oder sich nicht mit ihr vergleichen lässt.</translation>
    </message>
    <message>
        <source>Also time each node inside each model, and give advice.</source>
        <translation>Auch jeden Knoten in jedem Modell messen und Hinweise geben.</translation>
    </message>
    <message>
        <source>Save the profiles as a trace that Perfetto opens.</source>
        <translation>Die Profile als Trace speichern, den Perfetto öffnet.</translation>
    </message>
    <message>
        <source>--save-suite cannot go with --versus: a suite holds cases, and no race.</source>
        <translation>--save-suite passt nicht zu --versus: Eine Suite enthält Fälle, aber keine Varianten.</translation>
    </message>
    <message>
        <source>--fail-if-slower needs --versus. To gate on a saved report, use `compare`.</source>
        <translation>--fail-if-slower braucht --versus. Für ein Gate gegen einen gespeicherten Bericht dient `compare`.</translation>
    </message>
    <message>
        <source>--%1 cannot go with --check-only, which times nothing.</source>
        <translation>--%1 passt nicht zu --check-only, das nichts misst.</translation>
    </message>
</context>
<context>
    <name>Shapes</name>
    <message>
        <source>It is called twice, and would need weights of both %1 and %2.</source>
        <translation>Der Layer wird zweimal aufgerufen und bräuchte Gewichte sowohl der Shape %1 als auch %2.</translation>
    </message>
    <message>
        <source>Its ids must be an input of the model.</source>
        <translation>Die IDs müssen eine Eingabe des Modells sein.</translation>
    </message>
    <message>
        <source>The output would be %1, which is empty.</source>
        <translation>Die Ausgabe hätte die Shape %1 und wäre leer.</translation>
    </message>
    <message>
        <source>A tensor of %1 has more than the %2 axes that are supported.</source>
        <translation>Ein Tensor der Shape %1 hat mehr als die unterstützten %2 Achsen.</translation>
    </message>
    <message>
        <source>A tensor of %1 is too large: the limit is %2 elements.</source>
        <translation>Ein Tensor der Shape %1 ist zu groß: Das Limit sind %2 Elemente.</translation>
    </message>
    <message>
        <source>The kernel covers %1, which is larger than its input of %2. Use a smaller kernel, a larger input or padding=same.</source>
        <translation>Der Kernel überdeckt %1 und ist damit größer als seine Eingabe von %2. Verwenden Sie einen kleineren Kernel, eine größere Eingabe oder padding=same.</translation>
    </message>
    <message>
        <source>&apos;group_size&apos; (%1) must divide the number of input features (%2).</source>
        <translation>&apos;group_size&apos; (%1) muss die Zahl der Eingabemerkmale (%2) teilen.</translation>
    </message>
    <message>
        <source>The shapes %1 and %2 do not fit together: the columns of the first (%3) must match the rows of the second (%4).</source>
        <translation>Die Shapes %1 und %2 passen nicht zusammen: Die Spaltenzahl der ersten ist %3, die Zeilenzahl der zweiten aber %4.</translation>
    </message>
    <message>
        <source>The shapes %1 and %2 do not fit together: their batch sizes differ.</source>
        <translation>Die Shapes %1 und %2 passen nicht zusammen: Ihre Batchgrößen unterscheiden sich.</translation>
    </message>
    <message>
        <source>The shapes %1 and %2 do not fit together: counted from the end, their sizes must be equal or 1.</source>
        <translation>Die Shapes %1 und %2 passen nicht zusammen: Von hinten gezählt müssen ihre Größen gleich oder 1 sein.</translation>
    </message>
    <message>
        <source>The shapes do not fit together: query, value and key have the batch sizes %1, %2 and %3.</source>
        <translation>Die Shapes passen nicht zusammen: Query, Value und Key haben die Batchgrößen %1, %2 und %3.</translation>
    </message>
    <message>
        <source>The shapes do not fit together: a query has size %1, but a key %2.</source>
        <translation>Die Shapes passen nicht zusammen: Eine Query hat die Länge %1, ein Key aber %2.</translation>
    </message>
    <message>
        <source>The shapes do not fit together: there must be as many values (%1) as keys (%2).</source>
        <translation>Die Shapes passen nicht zusammen: Die Zahl der Values ist %1, die der Keys aber %2.</translation>
    </message>
    <message>
        <source>The shapes do not fit together: key and value must be alike, and differ from the query only in their heads. They are %1, %2 and %3.</source>
        <translation>Die Formen passen nicht zusammen: Key und Value müssen gleich sein und dürfen von der Query nur in den Köpfen abweichen. Sie sind %1, %2 und %3.</translation>
    </message>
    <message>
        <source>The number of key heads (%1) must divide that of the query heads (%2).</source>
        <translation>Die Zahl der Key-Köpfe (%1) muss die der Query-Köpfe (%2) teilen.</translation>
    </message>
    <message>
        <source>Cropping by %1 leaves nothing of an axis of size %2.</source>
        <translation>Das Zuschneiden kürzt eine Achse der Länge %2 um %1, sodass nichts übrig bleibt.</translation>
    </message>
    <message>
        <source>The shapes %1 and %2 do not fit together: they may differ only along axis %3.</source>
        <translation>Die Shapes %1 und %2 passen nicht zusammen: Sie dürfen sich nur entlang Achse %3 unterscheiden.</translation>
    </message>
</context>
<context>
    <name>Show</name>
    <message>
        <source>Prints saved reports, ours or other tools&apos;.</source>
        <translation>Gibt gespeicherte Berichte aus, eigene oder die anderer Werkzeuge.</translation>
    </message>
</context>
<context>
    <name>Sites</name>
    <message>
        <source>The run has nothing to resume for %1. Start a new one there.</source>
        <translation>Für %1 gibt es in diesem Lauf nichts fortzusetzen. Starten Sie dort einen neuen.</translation>
    </message>
    <message>
        <source>Measure on that machine, through ssh. May be repeated: all run at once, and `local` names the one that you are on. --python HOST:PATH and the like are for one of them.</source>
        <translation>Über ssh auf diesem Rechner messen. Mehrfach möglich: Alle laufen zugleich, und `local` ist der, an dem Sie sitzen. --python HOST:PATH und Ähnliches gelten für einen von ihnen.</translation>
    </message>
    <message>
        <source>Measure in an allocation with these options of srun, such as &apos;-p gpu -c 8 --gpus 1&apos;. With --host, srun runs there.</source>
        <translation>In einer Zuteilung mit diesen Optionen von srun messen, etwa &apos;-p gpu -c 8 --gpus 1&apos;. Mit --host läuft srun dort.</translation>
    </message>
    <message>
        <source>Where that machine has CUDA&apos;s and cuDNN&apos;s libraries.</source>
        <translation>Wo auf jenem Rechner die Bibliotheken von CUDA und cuDNN liegen.</translation>
    </message>
    <message>
        <source>--host names a machine twice, where the runs would disturb each other.</source>
        <translation>--host nennt einen Rechner zweimal, und dort würden die Läufe einander stören.</translation>
    </message>
    <message>
        <source>Its disk is full, at %1.</source>
        <translation>Seine Festplatte ist voll, bei %1.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is no folder.</source>
        <translation>&apos;%1&apos; ist kein Ordner.</translation>
    </message>
    <message>
        <source>A signal has ended the run there.</source>
        <translation>Ein Signal hat den Lauf dort beendet.</translation>
    </message>
    <message>
        <source>The run there has ended, after two minutes without a word from here.</source>
        <translation>Der Lauf dort ist beendet, nach zwei Minuten ohne Nachricht von hier.</translation>
    </message>
    <message>
        <source>Its answer cannot be read: %1</source>
        <translation>Seine Antwort ist nicht lesbar: %1</translation>
    </message>
    <message>
        <source>asking Slurm</source>
        <translation>Anfrage an Slurm</translation>
    </message>
    <message>
        <source>job %1 has waited %2 in Slurm&apos;s queue</source>
        <translation>Job %1 wartet seit %2 in Slurms Warteschlange</translation>
    </message>
    <message>
        <source>It is a %1 machine, and this LayerBench is built for the architecture %2. Measure with a LayerBench that is built there, and open its report here.</source>
        <translation>Es ist ein Rechner vom Typ %1, und dieses LayerBench ist für die Architektur %2 gebaut. Messen Sie mit einem dort gebauten LayerBench, und öffnen Sie dessen Bericht hier.</translation>
    </message>
    <message>
        <source>sending %1 of %2</source>
        <translation>sendet %1 von %2</translation>
    </message>
    <message>
        <source>It has changed while it was sent.</source>
        <translation>Sie hat sich während des Sendens geändert.</translation>
    </message>
    <message>
        <source>Its system is too old for this build of LayerBench, or has no GNU C library. The packaged builds need glibc 2.34. %1</source>
        <translation>Sein System ist zu alt für diesen Build von LayerBench oder hat keine GNU-C-Bibliothek. Die Pakete brauchen glibc 2.34. %1</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot be started: %2</source>
        <translation>&apos;%1&apos; lässt sich nicht starten: %2</translation>
    </message>
    <message>
        <source>It sent a line of more than %1.</source>
        <translation>Er hat eine Zeile von mehr als %1 gesendet.</translation>
    </message>
    <message>
        <source>The connection ended without a message.</source>
        <translation>Die Verbindung endete ohne Meldung.</translation>
    </message>
    <message>
        <source>connecting</source>
        <translation>verbindet</translation>
    </message>
    <message>
        <source>looking for backends</source>
        <translation>sucht Backends</translation>
    </message>
    <message>
        <source>It sent a result that was not asked for.</source>
        <translation>Er hat ein Ergebnis gesendet, das nicht verlangt war.</translation>
    </message>
    <message>
        <source>%1 other machines are at work</source>
        <translation>%1 weitere Rechner arbeiten</translation>
    </message>
    <message>
        <source>The quotes in Slurm&apos;s options &apos;%1&apos; do not pair up.</source>
        <translation>Die Anführungszeichen in den Slurm-Optionen &apos;%1&apos; sind nicht paarig.</translation>
    </message>
    <message>
        <source>Slurm&apos;s options are those of srun, such as &apos;-p gpu -c 8&apos;, and &apos;%1&apos; is none.</source>
        <translation>Die Slurm-Optionen sind die von srun, etwa &apos;-p gpu -c 8&apos;, und &apos;%1&apos; ist keine.</translation>
    </message>
    <message>
        <source>The run comes back through the job&apos;s input and output, so srun&apos;s &apos;%1&apos; cannot be used.</source>
        <translation>Der Lauf kommt über die Ein- und Ausgabe des Jobs zurück, daher ist &apos;%1&apos; von srun nicht möglich.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is no name of a host. Give one as ssh takes it, such as gpu1 or me@gpu1.example.org. Ports and keys belong in ~/.ssh/config.</source>
        <translation>&apos;%1&apos; ist kein Name eines Hosts. Geben Sie ihn an wie für ssh, etwa gpu1 oder me@gpu1.example.org. Ports und Schlüssel gehören in ~/.ssh/config.</translation>
    </message>
</context>
<context>
    <name>Suites</name>
    <message>
        <source>The suite has no cases.</source>
        <translation>Die Suite hat keine Fälle.</translation>
    </message>
    <message>
        <source>The suite has %1 cases, and the limit is %2.</source>
        <translation>Die Suite hat %1 Fälle, das Limit ist %2.</translation>
    </message>
    <message>
        <source>Case %1, &apos;%2&apos;: %3</source>
        <translation>Fall %1, „%2“: %3</translation>
    </message>
    <message>
        <source>A suite cannot hold %1, which is a model from a file.</source>
        <translation>Eine Suite kann %1 nicht aufnehmen, da es ein Modell aus einer Datei ist.</translation>
    </message>
    <message>
        <source>Unknown suite &apos;%1&apos;.</source>
        <translation>Unbekannte Suite „%1“.</translation>
    </message>
    <message>
        <source>A suite holds layers and cases, and no functions.</source>
        <translation>Eine Suite enthält Layer und Fälle, aber keine Funktionen.</translation>
    </message>
</context>
<context>
    <name>Sweeps</name>
    <message>
        <source>The sweep has %1 cases, and the limit is %2. Take larger steps, as in 1..4096*2.</source>
        <translation>Der Sweep hat %1 Fälle, das Limit ist %2. Wählen Sie größere Schritte, wie in 1..4096*2.</translation>
    </message>
    <message>
        <source>The sweep has more than %1 cases, and the limit is %2. Take larger steps, as in 1..4096*2.</source>
        <translation>Der Sweep hat mehr als %1 Fälle, das Limit ist %2. Wählen Sie größere Schritte, wie in 1..4096*2.</translation>
    </message>
    <message>
        <source>A list is named &apos;%1&apos;, as an argument of %2 is. To vary that argument, write %1={...}. Otherwise, choose another name.</source>
        <translation>Eine Liste heißt „%1“, wie ein Argument von %2. Um dieses Argument zu variieren, schreiben Sie %1={...}. Wählen Sie sonst einen anderen Namen.</translation>
    </message>
    <message>
        <source>The sweep&apos;s member &apos;%1&apos; is not legal. %2</source>
        <translation>Der Fall „%1“ des Sweeps ist unzulässig. %2</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is no range. Write one as 1..8, 8..64+8 or 1..256*2.</source>
        <translation>„%1“ ist kein Bereich. Schreiben Sie ihn als 1..8, 8..64+8 oder 1..256*2.</translation>
    </message>
    <message>
        <source>The numbers of the range &apos;%1&apos; are too large.</source>
        <translation>Die Zahlen des Bereichs „%1“ sind zu groß.</translation>
    </message>
    <message>
        <source>The range &apos;%1&apos; runs backwards. Put its smaller end first.</source>
        <translation>Der Bereich „%1“ läuft rückwärts. Nennen Sie das kleinere Ende zuerst.</translation>
    </message>
    <message>
        <source>The range &apos;%1&apos; never ends: it needs a start above 0 and a factor above 1.</source>
        <translation>Der Bereich „%1“ endet nie: Er braucht einen Start über 0 und einen Faktor über 1.</translation>
    </message>
    <message>
        <source>The range &apos;%1&apos; never ends: it needs a step above 0.</source>
        <translation>Der Bereich „%1“ endet nie: Er braucht eine Schrittweite über 0.</translation>
    </message>
    <message>
        <source>A &apos;{&apos; has no &apos;}&apos; to close it.</source>
        <translation>Zu einer „{“ fehlt die schließende „}“.</translation>
    </message>
    <message>
        <source>No list is named &apos;%1&apos;. Name one as in {%1=1..8}.</source>
        <translation>Keine Liste heißt „%1“. Benennen Sie eine wie in {%1=1..8}.</translation>
    </message>
    <message>
        <source>A &apos;}&apos; has no &apos;{&apos; before it.</source>
        <translation>Zu einer „}“ fehlt die öffnende „{“.</translation>
    </message>
    <message>
        <source>{%1} cannot stand inside a list that has a name.</source>
        <translation>{%1} darf nicht in einer benannten Liste stehen.</translation>
    </message>
    <message>
        <source>{%1} is not understood. A name is used as in {n}, {n*4} or {n/2}.</source>
        <translation>{%1} ist unverständlich. Ein Name wird wie in {n}, {n*4} oder {n/2} verwendet.</translation>
    </message>
    <message>
        <source>The braces nest too deeply.</source>
        <translation>Die geschweiften Klammern sind zu tief verschachtelt.</translation>
    </message>
    <message>
        <source>{%1} lies inside another list, so it cannot have a name.</source>
        <translation>{%1} liegt in einer anderen Liste und kann daher keinen Namen haben.</translation>
    </message>
    <message>
        <source>Two lists are named &apos;%1&apos;. Write {%1} for the second.</source>
        <translation>Zwei Listen heißen „%1“. Schreiben Sie {%1} für die zweite.</translation>
    </message>
    <message>
        <source>A value is missing in {%1}.</source>
        <translation>In {%1} fehlt ein Wert.</translation>
    </message>
    <message>
        <source>{%1} needs a number, not &apos;%2&apos;.</source>
        <translation>{%1} braucht eine Zahl, nicht „%2“.</translation>
    </message>
</context>
<context>
    <name>Tensors</name>
    <message>
        <source>Cannot write &apos;%1&apos;: %2.</source>
        <translation>„%1“ kann nicht geschrieben werden: %2.</translation>
    </message>
    <message>
        <source>Cannot read the tensor &apos;%1&apos;: %2</source>
        <translation>Der Tensor „%1“ kann nicht gelesen werden: %2</translation>
    </message>
    <message>
        <source>It is no .npy file, or is truncated within its header.</source>
        <translation>Die Datei ist keine .npy-Datei oder bricht im Header ab.</translation>
    </message>
    <message>
        <source>It must be %1 of the shape %2, in C order.</source>
        <translation>Er muss den Typ %1 und die Shape %2 haben, in C-Reihenfolge.</translation>
    </message>
    <message>
        <source>It is truncated: it has %1 of %2 bytes of data.</source>
        <translation>Die Datei ist abgeschnitten: Sie hat %1 von %2 Byte Daten.</translation>
    </message>
    <message>
        <source>It has %1 bytes of data, where its shape needs %2.</source>
        <translation>Die Datei hat %1 Byte Daten, ihre Shape braucht aber %2.</translation>
    </message>
    <message>
        <source>The ids in &apos;%1&apos; must be from 0 to %2.</source>
        <translation>Die IDs in „%1“ müssen zwischen 0 und %2 liegen.</translation>
    </message>
</context>
<context>
    <name>Topology</name>
    <message>
        <source>&apos;%1&apos; is no list of CPUs. An example: 0-3,8.</source>
        <translation>„%1“ ist keine Liste von CPUs. Beispiel: 0-3,8.</translation>
    </message>
</context>
<context>
    <name>Training</name>
    <message>
        <source>Training</source>
        <translation>Training</translation>
    </message>
    <message>
        <source>Backend</source>
        <translation>Backend</translation>
    </message>
    <message>
        <source>Build</source>
        <translation>Aufbau</translation>
    </message>
    <message>
        <source>Compile</source>
        <translation>Kompilieren</translation>
    </message>
    <message>
        <source>First step</source>
        <translation>1. Schritt</translation>
    </message>
    <message>
        <source>Steady step</source>
        <translation>Stabiler Schritt</translation>
    </message>
    <message>
        <source>Examples/s</source>
        <translation>Beispiele/s</translation>
    </message>
    <message>
        <source>Epoch</source>
        <translation>Epoche</translation>
    </message>
</context>
<context>
    <name>Verdicts</name>
    <message>
        <source>%1 is fastest on %2 of %3 cases</source>
        <translation>%1 ist in %2 von %3 Fällen am schnellsten</translation>
    </message>
    <message>
        <source>%1 is fastest in %2 of %3 races</source>
        <translation>%1 ist in %2 von %3 Rennen am schnellsten</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1 in %2</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%1 in %2</translation>
    </message>
    <message>
        <source>None of %1 cases has a clear winner</source>
        <translation>Keiner der %1 Fälle hat einen klaren Sieger</translation>
    </message>
    <message>
        <source>None of %1 races has a clear winner</source>
        <translation>Keines der %1 Rennen hat einen klaren Sieger</translation>
    </message>
    <message>
        <source>, </source>
        <translation>, </translation>
    </message>
    <message>
        <source>1 is a tie</source>
        <translation>1-mal Gleichstand</translation>
    </message>
    <message>
        <source>%1 are ties</source>
        <translation>%1-mal Gleichstand</translation>
    </message>
    <message>
        <source>1 is undecided</source>
        <translation>1-mal unklar</translation>
    </message>
    <message>
        <source>LayerBench&apos;s own code</source>
        <translation>Eigener Code von LayerBench</translation>
    </message>
    <message>
        <source>%1 are undecided</source>
        <translation>%1-mal unklar</translation>
    </message>
    <message>
        <source>%1 because other programs disturbed the turns</source>
        <translation>%1, weil andere Programme die Züge störten</translation>
    </message>
    <message>
        <source>%1 because the contenders&apos; outputs differ</source>
        <translation>%1, weil die Ausgaben der Kandidaten abweichen</translation>
    </message>
    <message>
        <source>%1 because the machine&apos;s own speed changed</source>
        <translation>%1, weil sich die Geschwindigkeit des Rechners änderte</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>%1 result times LayerBench&apos;s own code (%2), and counts in no library&apos;s wins or mean.</source>
        <translation>%1 Ergebnis misst eigenen Code von LayerBench (%2) und zählt weder zu den Siegen noch zum Mittel einer Bibliothek.</translation>
    </message>
    <message>
        <source>%1 results time LayerBench&apos;s own code (%2), and count in no library&apos;s wins or mean.</source>
        <translation>%1 Ergebnisse messen eigenen Code von LayerBench (%2) und zählen weder zu den Siegen noch zum Mittel einer Bibliothek.</translation>
    </message>
    <message>
        <source>In %1 of the verdicts, the contenders could not be loaded together: they took no turns, and the interval is unpaired.</source>
        <translation>Bei %1 der Urteile konnten die Kandidaten nicht zugleich geladen werden: Sie wechselten sich nicht ab, und das Intervall ist ungepaart.</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1.</translation>
    </message>
    <message>
        <source>; </source>
        <translation>; </translation>
    </message>
    <message>
        <source>By geometric mean, %1 is %2 as fast as %3.</source>
        <translation>Im geometrischen Mittel ist %1 %2 so schnell wie %3.</translation>
    </message>
    <message>
        <source>By geometric mean over %4 of them, %1 is %2 as fast as %3.</source>
        <translation>Im geometrischen Mittel über %4 davon ist %1 %2 so schnell wie %3.</translation>
    </message>
    <message>
        <source>Undecided: other programs disturbed the turns.</source>
        <translation>Unklar: Andere Programme störten die Züge.</translation>
    </message>
    <message>
        <source>Undecided: the contenders&apos; outputs differ, and no reference says which is right.</source>
        <translation>Unklar: Die Ausgaben der Kandidaten weichen ab, und keine Referenz sagt, welche stimmt.</translation>
    </message>
    <message>
        <source>Undecided: the machine&apos;s own speed changed too much to tell.</source>
        <translation>Unklar: Die Geschwindigkeit des Rechners selbst hat sich zu sehr geändert.</translation>
    </message>
    <message>
        <source>As measured, %1 leads %2 by %3 (%4% interval %5).</source>
        <translation>Wie gemessen liegt %1 mit %3 vor %2 (%4-%-Intervall %5).</translation>
    </message>
    <message>
        <source>Undecided: busy machine</source>
        <translation>Unklar: Rechner ausgelastet</translation>
    </message>
    <message>
        <source>Undecided: outputs differ</source>
        <translation>Unklar: Ausgaben weichen ab</translation>
    </message>
    <message>
        <source>Undecided: machine changed</source>
        <translation>Unklar: Rechner verändert</translation>
    </message>
    <message>
        <source>Same</source>
        <translation>Gleich</translation>
    </message>
    <message>
        <source>Undecided</source>
        <translation>Unklar</translation>
    </message>
    <message>
        <source>Fastest by %1</source>
        <translation>Sieger mit %1</translation>
    </message>
    <message>
        <source>%1 slower</source>
        <translation>%1 langsamer</translation>
    </message>
    <message>
        <source>%1 leads %2 by %3, but one round proves nothing.</source>
        <translation>%1 liegt mit %3 vor %2, aber eine Runde beweist nichts.</translation>
    </message>
    <message>
        <source>%1 is %3 as fast as %2 (%4% interval %5).</source>
        <translation>%1 ist %3 so schnell wie %2 (%4-%-Intervall %5).</translation>
    </message>
    <message>
        <source>%1 and %2 are equally fast, within 3% (ratio %3, %4% interval %5).</source>
        <translation>%1 und %2 sind bis auf 3&#xa0;% gleich schnell (Verhältnis %3, %4-%-Intervall %5).</translation>
    </message>
    <message>
        <source>Undecided: %1 leads %2 by %3, which may be chance or too little to matter (%4% interval %5).</source>
        <translation>Unklar: %1 liegt mit %3 vor %2, was Zufall oder unerheblich sein kann (%4-%-Intervall %5).</translation>
    </message>
    <message>
        <source>They could not be loaded together, so they took no turns, and the interval is unpaired.</source>
        <translation>Sie konnten nicht zugleich geladen werden, wechselten sich also nicht ab, und das Intervall ist ungepaart.</translation>
    </message>
    <message>
        <source>%1 of these results could not be checked.</source>
        <translation>Bei %1 dieser Ergebnisse war keine Prüfung möglich.</translation>
    </message>
</context>
<context>
    <name>Warnings</name>
    <message>
        <source>The last round takes %1 times as long as the first.</source>
        <translation>Die letzte Runde dauert %1-mal so lange wie die erste.</translation>
    </message>
    <message>
        <source>%1% lie near %2, and the others near %3.</source>
        <translation>%1% liegen bei %2, die übrigen bei %3.</translation>
    </message>
    <message>
        <source>Results affected: %1 of %2.</source>
        <translation>Betroffene Ergebnisse: %1 von %2.</translation>
    </message>
</context>
<context>
    <name>Widgets</name>
    <message>
        <source>Progress</source>
        <translation>Fortschritt</translation>
    </message>
</context>
<context>
    <name>Workers</name>
    <message>
        <source>The Python interpreter or environment that has PyTorch or Keras. Repeat it to race several.</source>
        <translation>Der Python-Interpreter oder die Umgebung mit PyTorch oder Keras. Mehrere treten gegeneinander an.</translation>
    </message>
    <message>
        <source>Another build of ONNX Runtime, to race the built-in one: its library, or a folder that has it. May be repeated.</source>
        <translation>Ein weiterer Build von ONNX Runtime, der gegen den eingebauten antritt: seine Bibliothek oder ein Ordner, der sie enthält. Mehrfach möglich.</translation>
    </message>
    <message>
        <source>Add an outside worker as a backend. May be repeated.</source>
        <translation>Fügt einen externen Worker als Backend hinzu. Mehrfach möglich.</translation>
    </message>
</context>
<context>
    <name>layerbench::BreakdownPage</name>
    <message>
        <source>&amp;Model</source>
        <translation>&amp;Modell</translation>
    </message>
    <message>
        <source>Each bar as 100%</source>
        <translation>Jeder Balken als 100 %</translation>
    </message>
    <message>
        <source>Layers of the model</source>
        <translation>Layer des Modells</translation>
    </message>
    <message>
        <source>The model&apos;s layers appear here, the costliest first.</source>
        <translation>Hier erscheinen die Layer des Modells, die teuersten zuerst.</translation>
    </message>
    <message>
        <source>Own case</source>
        <translation>Eigener Fall</translation>
    </message>
    <message>
        <source>+ Add</source>
        <translation>+ Anlegen</translation>
    </message>
    <message>
        <source>To see which layers cost a model&apos;s time, choose the suite “models” or drop a model here,
tick “Profile each node” or “Time each layer”, and run.</source>
        <translation>Um zu sehen, welche Layer die Zeit eines Modells kosten, wählen Sie die Suite „models“ oder legen hier ein Modell ab,
haken „Jeden Knoten profilieren“ oder „Jeden Layer messen“ an und starten.</translation>
    </message>
</context>
<context>
    <name>layerbench::CaseDialog</name>
    <message numerus="yes">
        <source>%n cases</source>
        <translation>
            <numerusform>%n Fall</numerusform>
            <numerusform>%n Fälle</numerusform>
        </translation>
    </message>
    <message>
        <source>First: %1
Last: %2</source>
        <translation>Erster: %1
Letzter: %2</translation>
    </message>
    <message>
        <source>%1
Output: %2</source>
        <translation>%1
Ausgabe: %2</translation>
    </message>
    <message>
        <source>A &amp;layer as you would write it in Keras or PyTorch, then @ and the shape of each input:</source>
        <translation>Ein &amp;Layer, wie Sie ihn in Keras oder PyTorch schreiben, dann @ und die Shape jeder Eingabe:</translation>
    </message>
    <message>
        <source>To sweep a size or an argument, give a list or a range: {256,512}, {1..8}, {8..64+8}, {1..256*2}. Those that vary together share a name: MatMul@{n=64..1024*2}x{n},{n}x{n}</source>
        <translation>Für einen Sweep über eine Größe oder ein Argument geben Sie eine Liste oder einen Bereich an: {256,512}, {1..8}, {8..64+8}, {1..256*2}. Was gemeinsam variiert, trägt denselben Namen: MatMul@{n=64..1024*2}x{n},{n}x{n}</translation>
    </message>
    <message>
        <source>%1
Only the Keras backends can run it.</source>
        <translation>%1
Nur die Keras-Backends können ihn ausführen.</translation>
    </message>
    <message>
        <source>Arguments: %1</source>
        <translation>Argumente: %1</translation>
    </message>
    <message>
        <source>Type the first letters of a layer to get an example.</source>
        <translation>Tippen Sie die ersten Buchstaben eines Layers, um ein Beispiel zu erhalten.</translation>
    </message>
</context>
<context>
    <name>layerbench::CaseGridView</name>
    <message>
        <source>Cases</source>
        <translation>Fälle</translation>
    </message>
</context>
<context>
    <name>layerbench::ChartControls</name>
    <message>
        <source>&amp;Chart</source>
        <translation>Dia&amp;gramm</translation>
    </message>
    <message>
        <source>&amp;Statistic</source>
        <translation>&amp;Statistik</translation>
    </message>
    <message>
        <source>&amp;Group by</source>
        <translation>G&amp;ruppe</translation>
    </message>
    <message>
        <source>A&amp;gainst</source>
        <translation>x-A&amp;chse</translation>
    </message>
    <message>
        <source>Colo&amp;ur by</source>
        <translation>&amp;Farbe</translation>
    </message>
    <message>
        <source>V&amp;alue</source>
        <translation>W&amp;ert</translation>
    </message>
    <message>
        <source>&amp;Log</source>
        <translation>L&amp;og</translation>
    </message>
    <message>
        <source>All four</source>
        <translation>Alle vier</translation>
    </message>
    <message>
        <source>A logarithmic scale. It is chosen by itself once values span 30×.</source>
        <translation>Logarithmische Skala. Sie wird automatisch gewählt, sobald die Werte 30× auseinanderliegen.</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>Automatisch</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>Zeit</translation>
    </message>
    <message>
        <source>Throughput</source>
        <translation>Durchsatz</translation>
    </message>
    <message>
        <source>Tokens per second</source>
        <translation>Tokens pro Sekunde</translation>
    </message>
    <message>
        <source>Share of the memory roof</source>
        <translation>Anteil an der Speicherbandbreite</translation>
    </message>
    <message>
        <source>Speed-up over %1</source>
        <translation>Speedup ggü. %1</translation>
    </message>
</context>
<context>
    <name>layerbench::ChartView</name>
    <message>
        <source>Chart</source>
        <translation>Diagramm</translation>
    </message>
    <message>
        <source>Reset zoom</source>
        <translation>Zoom zurücksetzen</translation>
    </message>
    <message>
        <source>Show all values (Esc)</source>
        <translation>Alle Werte zeigen (Esc)</translation>
    </message>
    <message>
        <source>Click to hide or show</source>
        <translation>Klicken zum Aus- oder Einblenden</translation>
    </message>
    <message>
        <source>Zoom &amp;in</source>
        <translation>&amp;Vergrößern</translation>
    </message>
    <message>
        <source>&amp;Reset zoom</source>
        <translation>&amp;Zoom zurücksetzen</translation>
    </message>
    <message>
        <source>Show &amp;all series</source>
        <translation>&amp;Alle Reihen zeigen</translation>
    </message>
</context>
<context>
    <name>layerbench::ComparePage</name>
    <message>
        <source>Warning</source>
        <translation>Warnung</translation>
    </message>
    <message>
        <source>&amp;Baseline</source>
        <translation>Basel&amp;ine</translation>
    </message>
    <message>
        <source>&amp;Match</source>
        <translation>Zuord&amp;nung</translation>
    </message>
    <message>
        <source>Automatically</source>
        <translation>Automatisch</translation>
    </message>
    <message>
        <source>By backend</source>
        <translation>Nach Backend</translation>
    </message>
    <message>
        <source>Best against best</source>
        <translation>Bestes gegen Bestes</translation>
    </message>
    <message>
        <source>&amp;Chart</source>
        <translation>Dia&amp;gramm</translation>
    </message>
    <message>
        <source>Results of the same case, pass and backend appear here side by side.</source>
        <translation>Ergebnisse mit gleichem Fall, Pass und Backend erscheinen hier nebeneinander.</translation>
    </message>
    <message>
        <source>Each report is summed up here.</source>
        <translation>Hier wird jeder Bericht zusammengefasst.</translation>
    </message>
    <message>
        <source>No result is left over.</source>
        <translation>Kein Ergebnis bleibt übrig.</translation>
    </message>
    <message>
        <source>No difference in hardware, versions or settings is recorded.</source>
        <translation>Es ist kein Unterschied in Hardware, Versionen oder Einstellungen erfasst.</translation>
    </message>
    <message>
        <source>There is no warning.</source>
        <translation>Es gibt keine Warnung.</translation>
    </message>
    <message numerus="yes">
        <source>%n more report(s): see Summary below.</source>
        <translation>
            <numerusform>%n weiterer Bericht: siehe Übersicht unten.</numerusform>
            <numerusform>%n weitere Berichte: siehe Übersicht unten.</numerusform>
        </translation>
    </message>
    <message>
        <source>Gate</source>
        <translation>Gate</translation>
    </message>
    <message>
        <source>Compared results</source>
        <translation>Verglichene Ergebnisse</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>Zusammenfassung</translation>
    </message>
    <message>
        <source>No result matches the filter.</source>
        <translation>Kein Ergebnis passt zum Filter.</translation>
    </message>
    <message>
        <source>To compare, open two reports or more, or one beside a run.
You can drop files and folders here. The Help menu has examples.</source>
        <translation>Öffnen Sie zum Vergleichen mindestens zwei Berichte, oder einen neben einem Lauf.
Sie können Dateien und Ordner hierher ziehen. Beispiele stehen im Menü „Hilfe“.</translation>
    </message>
    <message>
        <source>Matches (%1)</source>
        <translation>Paare (%1)</translation>
    </message>
    <message>
        <source>Summary (%1)</source>
        <translation>Übersicht (%1)</translation>
    </message>
    <message>
        <source>Not compared (%1)</source>
        <translation>Nicht verglichen (%1)</translation>
    </message>
    <message>
        <source>Differences (%1)</source>
        <translation>Unterschiede (%1)</translation>
    </message>
    <message>
        <source>Warnings (%1)</source>
        <translation>Warnungen (%1)</translation>
    </message>
</context>
<context>
    <name>layerbench::CoveragePage</name>
    <message>
        <source>&amp;Check Layers</source>
        <translation>Layer &amp;prüfen</translation>
    </message>
    <message>
        <source>&amp;Stop</source>
        <translation>S&amp;toppen</translation>
    </message>
    <message>
        <source>Coverage</source>
        <translation>Abdeckung</translation>
    </message>
    <message>
        <source>Check every layer&apos;s small shape on the ticked backends, devices, modes and data types</source>
        <translation>Prüft die kleine Shape jedes Layers auf den angehakten Backends, Geräten, Modi und Datentypen</translation>
    </message>
    <message>
        <source>Filter, such as “pool” or “host loop”</source>
        <translation>Filter, etwa „pool“ oder „Host-Schleife“</translation>
    </message>
    <message>
        <source>Filter layers</source>
        <translation>Layer filtern</translation>
    </message>
    <message>
        <source>No layer matches the filter.</source>
        <translation>Kein Layer passt zum Filter.</translation>
    </message>
    <message>
        <source>Starting the backends…</source>
        <translation>Backends werden gestartet…</translation>
    </message>
    <message>
        <source>Stopped after %1 of %2 checks.</source>
        <translation>Nach %1 von %2 Prüfungen gestoppt.</translation>
    </message>
    <message numerus="yes">
        <source>%n layer(s) checked.</source>
        <translation>
            <numerusform>%n Layer geprüft.</numerusform>
            <numerusform>%n Layer geprüft.</numerusform>
        </translation>
    </message>
    <message>
        <source>Wrong or failed: %1.</source>
        <translation>Falsch oder fehlgeschlagen: %1.</translation>
    </message>
    <message>
        <source>Tick backends on the left and press Check Layers.
Each layer runs once at its small shape, and is held against the reference.</source>
        <translation>Haken Sie links Backends an und klicken Sie auf „Layer prüfen“.
Jeder Layer läuft einmal mit seiner kleinen Shape und wird mit der Referenz verglichen.</translation>
    </message>
</context>
<context>
    <name>layerbench::DetailsPanel</name>
    <message>
        <source>Details</source>
        <translation>Details</translation>
    </message>
    <message>
        <source>The details of the selected result appear here.</source>
        <translation>Hier erscheinen die Details des ausgewählten Ergebnisses.</translation>
    </message>
</context>
<context>
    <name>layerbench::ExportDialog</name>
    <message>
        <source> mm</source>
        <translation> mm</translation>
    </message>
    <message>
        <source> pt</source>
        <translation> pt</translation>
    </message>
    <message>
        <source>&amp;Leave out host, user and folder names</source>
        <translation>Host-, Benutzer- und Ordnernamen &amp;weglassen</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>Exportieren</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>&amp;Kopieren</translation>
    </message>
    <message>
        <source>&amp;Save…</source>
        <translation>&amp;Speichern…</translation>
    </message>
    <message>
        <source>PNG image</source>
        <translation>PNG-Bild</translation>
    </message>
    <message>
        <source>SVG drawing</source>
        <translation>SVG-Grafik</translation>
    </message>
    <message>
        <source>PDF drawing</source>
        <translation>PDF-Grafik</translation>
    </message>
    <message>
        <source>HTML report</source>
        <translation>HTML-Bericht</translation>
    </message>
    <message>
        <source>CSV table</source>
        <translation>CSV-Tabelle</translation>
    </message>
    <message>
        <source>Markdown table</source>
        <translation>Markdown-Tabelle</translation>
    </message>
    <message>
        <source>LaTeX table</source>
        <translation>LaTeX-Tabelle</translation>
    </message>
    <message>
        <source>JSON report</source>
        <translation>JSON-Bericht</translation>
    </message>
    <message>
        <source>Page</source>
        <translation>Seite</translation>
    </message>
    <message>
        <source>Paper column</source>
        <translation>Paper-Spalte</translation>
    </message>
    <message>
        <source>Slide</source>
        <translation>Folie</translation>
    </message>
    <message>
        <source>Caption</source>
        <translation>Bildunterschrift</translation>
    </message>
    <message>
        <source>Copy Caption</source>
        <translation>Text kopieren</translation>
    </message>
    <message>
        <source>As needed</source>
        <translation>Nach Bedarf</translation>
    </message>
    <message>
        <source> dpi</source>
        <translation> dpi</translation>
    </message>
    <message>
        <source>&amp;Format</source>
        <translation>&amp;Format</translation>
    </message>
    <message>
        <source>&amp;Title</source>
        <translation>&amp;Titel</translation>
    </message>
    <message>
        <source>Title below</source>
        <translation>Titel unten</translation>
    </message>
    <message>
        <source>Title at left</source>
        <translation>Titel links</translation>
    </message>
    <message>
        <source>&amp;Preset</source>
        <translation>&amp;Vorlage</translation>
    </message>
    <message>
        <source>&amp;Width</source>
        <translation>&amp;Breite</translation>
    </message>
    <message>
        <source>&amp;Height</source>
        <translation>&amp;Höhe</translation>
    </message>
    <message>
        <source>Te&amp;xt size</source>
        <translation>Schrift&amp;größe</translation>
    </message>
    <message>
        <source>&amp;Resolution</source>
        <translation>Auf&amp;lösung</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>Wird exportiert…</translation>
    </message>
    <message>
        <source>Making the preview…</source>
        <translation>Die Vorschau entsteht…</translation>
    </message>
    <message>
        <source>It holds the results that the filter shows.</source>
        <translation>Enthält die Ergebnisse, die der Filter zeigt.</translation>
    </message>
    <message>
        <source>One file, with the answer, this chart, a table, the machines and the method.</source>
        <translation>Eine Datei mit der Antwort, diesem Diagramm, einer Tabelle, den Rechnern und der Methode.</translation>
    </message>
    <message>
        <source>Bare: no title, caption or footer</source>
        <translation>Ohne Titel, Unterschrift und Fußzeile</translation>
    </message>
    <message>
        <source>Hatch the bars, for print without colour</source>
        <translation>Balken schraffieren, für Druck ohne Farbe</translation>
    </message>
    <message>
        <source>%1 pixels wide, about %2 high.</source>
        <translation>%1 Pixel breit, etwa %2 hoch.</translation>
    </message>
    <message>
        <source>%1 × %2 mm, with real text.</source>
        <translation>%1 × %2 mm, mit echtem Text.</translation>
    </message>
    <message>
        <source>Copied to the clipboard</source>
        <translation>In die Zwischenablage kopiert</translation>
    </message>
    <message>
        <source>Exported %1</source>
        <translation>%1 exportiert</translation>
    </message>
</context>
<context>
    <name>layerbench::FileCommands</name>
    <message>
        <source>Opening…</source>
        <translation>Wird geöffnet…</translation>
    </message>
    <message>
        <source>One suite can be open at a time: %1</source>
        <translation>Es kann nur eine Suite geöffnet sein: %1</translation>
    </message>
    <message>
        <source>Save Selection as Suite</source>
        <translation>Auswahl als Suite speichern</translation>
    </message>
    <message>
        <source>Suite</source>
        <translation>Suite</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>%1 gespeichert</translation>
    </message>
    <message>
        <source>Saved %1 without the functions, modules and ONNX files, since a suite names no files</source>
        <translation>%1 wurde ohne die Funktionen, Module und ONNX-Dateien gespeichert, da eine Suite keine Dateien nennt</translation>
    </message>
    <message>
        <source>There is not enough memory to open %1.</source>
        <translation>Der Speicher reicht nicht aus, um %1 zu öffnen.</translation>
    </message>
    <message numerus="yes">
        <source>And %n more.</source>
        <translation>
            <numerusform>Und %n weiterer Fehler.</numerusform>
            <numerusform>Und %n weitere Fehler.</numerusform>
        </translation>
    </message>
    <message>
        <source>Save Report</source>
        <translation>Bericht speichern</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>Bericht</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>Wird gespeichert…</translation>
    </message>
    <message>
        <source>Export Trace</source>
        <translation>Trace exportieren</translation>
    </message>
    <message>
        <source>Trace</source>
        <translation>Trace</translation>
    </message>
    <message>
        <source>Unsaved Results</source>
        <translation>Ungespeicherte Ergebnisse</translation>
    </message>
    <message>
        <source>This stops the run. Save its results so far?</source>
        <translation>Dies stoppt den Lauf. Die bisherigen Ergebnisse speichern?</translation>
    </message>
    <message>
        <source>The results of “%1” are not saved. Save them first?</source>
        <translation>Die Ergebnisse von „%1“ sind nicht gespeichert. Vorher speichern?</translation>
    </message>
    <message>
        <source>&amp;Discard</source>
        <translation>&amp;Verwerfen</translation>
    </message>
    <message>
        <source>&amp;Keep to Compare</source>
        <translation>Zum Vergleich &amp;behalten</translation>
    </message>
    <message>
        <source>&amp;Always discard them for a new run</source>
        <translation>Bei einem neuen Lauf &amp;immer verwerfen</translation>
    </message>
    <message>
        <source>No recent reports</source>
        <translation>Keine zuletzt geöffneten Berichte</translation>
    </message>
</context>
<context>
    <name>layerbench::FilterBar</name>
    <message>
        <source>The swarm of one case shows every sample. A double click on a result goes there too.</source>
        <translation>Der Schwarm eines Falls zeigt jeden Messwert. Auch ein Doppelklick auf ein Ergebnis führt dorthin.</translation>
    </message>
    <message>
        <source>Filter results</source>
        <translation>Ergebnisse filtern</translation>
    </message>
    <message>
        <source>Sh&amp;ow</source>
        <translation>&amp;Zeigen</translation>
    </message>
    <message>
        <source>F&amp;ields</source>
        <translation>Fe&amp;lder</translation>
    </message>
    <message>
        <source>F&amp;ields (%1)</source>
        <translation>Fe&amp;lder (%1)</translation>
    </message>
    <message>
        <source>All cases (the first %1 are listed)</source>
        <translation>Alle Fälle (die ersten %1 stehen in der Liste)</translation>
    </message>
    <message>
        <source>All cases</source>
        <translation>Alle Fälle</translation>
    </message>
    <message>
        <source>Looking for its values…</source>
        <translation>Die Werte werden gesucht…</translation>
    </message>
    <message>
        <source>All</source>
        <translation>Alle</translation>
    </message>
    <message>
        <source>Only</source>
        <translation>Nur</translation>
    </message>
    <message>
        <source>(none)</source>
        <translation>(ohne)</translation>
    </message>
    <message>
        <source>There are more: type into the filter instead</source>
        <translation>Es gibt weitere: Nutzen Sie dafür den Textfilter</translation>
    </message>
</context>
<context>
    <name>layerbench::FunctionDialog</name>
    <message>
        <source>&amp;Browse…</source>
        <translation>&amp;Durchsuchen…</translation>
    </message>
    <message>
        <source>Python &amp;file</source>
        <translation>P&amp;ython-Datei</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Datei</translation>
    </message>
    <message>
        <source>This file is a program. Measuring it runs its code with your rights, so add it only if you trust it.</source>
        <translation>Diese Datei ist ein Programm. Beim Messen läuft ihr Code mit Ihren Rechten. Fügen Sie sie nur hinzu, wenn Sie ihr vertrauen.</translation>
    </message>
    <message>
        <source>&amp;Trust and Add</source>
        <translation>&amp;Vertrauen und hinzufügen</translation>
    </message>
    <message>
        <source>F&amp;unction</source>
        <translation>&amp;Funktion</translation>
    </message>
    <message>
        <source>It returns (model, inputs). A .pt2 file needs no function.</source>
        <translation>Sie gibt (model, inputs) zurück. Eine .pt2-Datei braucht keine Funktion.</translation>
    </message>
    <message>
        <source>If the file also has NAME_inputs, that runs off the clock and makes its tensors.</source>
        <translation>Enthält die Datei auch NAME_inputs, läuft dies außerhalb der Messung und erzeugt die Tensoren.</translation>
    </message>
    <message>
        <source>&amp;Parameters</source>
        <translation>&amp;Parameter</translation>
    </message>
    <message>
        <source>One per line. Every combination of their values is timed.</source>
        <translation>Einer pro Zeile. Jede Kombination ihrer Werte wird gemessen.</translation>
    </message>
    <message>
        <source>Choose a Python File</source>
        <translation>Python-Datei wählen</translation>
    </message>
    <message>
        <source>PyTorch modules (*.py *.pt2);;All files (*)</source>
        <translation>PyTorch-Module (*.py *.pt2);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>Python files (*.py);;All files (*)</source>
        <translation>Python-Dateien (*.py);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>Choose a file.</source>
        <translation>Wählen Sie eine Datei.</translation>
    </message>
    <message>
        <source>The file is run by the Keras backends that are ticked, so choose one that you trust.</source>
        <translation>Die angehakten Keras-Backends führen die Datei aus. Wählen Sie daher eine, der Sie vertrauen.</translation>
    </message>
    <message>
        <source>The file defines no function. Type the name of one that it imports or assigns.</source>
        <translation>Die Datei definiert keine Funktion. Geben Sie den Namen einer Funktion ein, die sie importiert oder zuweist.</translation>
    </message>
    <message>
        <source>Choose a function.</source>
        <translation>Wählen Sie eine Funktion.</translation>
    </message>
    <message numerus="yes">
        <source>%n case(s), starting with %1</source>
        <translation>
            <numerusform>%n Fall: %1</numerusform>
            <numerusform>%n Fälle, beginnend mit %1</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>layerbench::GatePanel</name>
    <message>
        <source>Allow missing results</source>
        <translation>Fehlende Ergebnisse erlauben</translation>
    </message>
    <message>
        <source>Fail if slower by more than</source>
        <translation>Nicht bestanden, wenn langsamer um mehr als</translation>
    </message>
    <message>
        <source>Why the gate fails</source>
        <translation>Warum das Gate nicht bestanden ist</translation>
    </message>
    <message>
        <source>The gate passes.</source>
        <translation>Das Gate ist bestanden.</translation>
    </message>
    <message>
        <source>The gate fails (%1).</source>
        <translation>Das Gate ist nicht bestanden (%1).</translation>
    </message>
</context>
<context>
    <name>layerbench::GpuCheckDialog</name>
    <message>
        <source>Checking. This takes up to nine minutes.</source>
        <translation>Prüfung läuft. Das dauert bis zu neun Minuten.</translation>
    </message>
    <message>
        <source>GPU Check</source>
        <translation>GPU-Prüfung</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>Zusammenfassung</translation>
    </message>
    <message>
        <source>&amp;Stop</source>
        <translation>&amp;Stopp</translation>
    </message>
    <message>
        <source>For a bug report: %1</source>
        <translation>Für einen Fehlerbericht: %1</translation>
    </message>
    <message>
        <source>Save the GPU Check</source>
        <translation>GPU-Prüfung speichern</translation>
    </message>
    <message>
        <source>Zip files</source>
        <translation>Zip-Dateien</translation>
    </message>
</context>
<context>
    <name>layerbench::HistoryPage</name>
    <message>
        <source>Left out</source>
        <translation>Ausgelassen</translation>
    </message>
    <message>
        <source>A selected row narrows the chart to its line. This widens it again.</source>
        <translation>Eine gewählte Zeile beschränkt das Diagramm auf ihre Linie. Dies hebt das wieder auf.</translation>
    </message>
    <message>
        <source>Steps (%1)</source>
        <translation>Sprünge (%1)</translation>
    </message>
    <message>
        <source>Lines (%1)</source>
        <translation>Linien (%1)</translation>
    </message>
    <message>
        <source>Left out (%1)</source>
        <translation>Ausgelassen (%1)</translation>
    </message>
    <message>
        <source>No result matches the filter.</source>
        <translation>Kein Ergebnis passt zum Filter.</translation>
    </message>
    <message>
        <source>A history needs reports of several dates, or of several values of a tag.
Choose File &gt; Open Folder as History, or drop a folder here.</source>
        <translation>Ein Verlauf braucht Berichte mit mehreren Daten oder mit mehreren Werten eines Tags.
Wählen Sie Datei &gt; Ordner als Verlauf öffnen, oder legen Sie hier einen Ordner ab.</translation>
    </message>
    <message>
        <source>A&amp;gainst</source>
        <translation>x-A&amp;chse</translation>
    </message>
    <message>
        <source>All Lines</source>
        <translation>Alle Linien</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>Sprünge</translation>
    </message>
    <message>
        <source>Each step appears here, with what else changed.</source>
        <translation>Hier erscheint jeder Sprung, mit dem, was sich sonst änderte.</translation>
    </message>
    <message>
        <source>Lines</source>
        <translation>Linien</translation>
    </message>
    <message>
        <source>Each case, backend and machine is a line.</source>
        <translation>Jeder Fall ist je Backend und Rechner eine Linie.</translation>
    </message>
    <message>
        <source>No report is left out.</source>
        <translation>Kein Bericht wird ausgelassen.</translation>
    </message>
</context>
<context>
    <name>layerbench::LanguageMenu</name>
    <message>
        <source>&amp;Language</source>
        <translation>S&amp;prache</translation>
    </message>
    <message>
        <source>As the &amp;System</source>
        <translation>Wie das &amp;System</translation>
    </message>
    <message>
        <source>The translations are machine-made</source>
        <translation>Die Übersetzungen sind maschinell erstellt</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>Sprache</translation>
    </message>
    <message>
        <source>The language changes when LayerBench starts again.</source>
        <translation>Die Sprache wechselt beim nächsten Start von LayerBench.</translation>
    </message>
    <message>
        <source>&amp;Restart Now</source>
        <translation>Jetzt &amp;neu starten</translation>
    </message>
    <message>
        <source>&amp;Later</source>
        <translation>&amp;Später</translation>
    </message>
</context>
<context>
    <name>layerbench::LayerModel</name>
    <message>
        <source>Your cases</source>
        <translation>Eigene Fälle</translation>
    </message>
    <message numerus="yes">
        <source>%n cases</source>
        <translation>
            <numerusform>%n Fall</numerusform>
            <numerusform>%n Fälle</numerusform>
        </translation>
    </message>
    <message>
        <source>Small</source>
        <translation>Klein</translation>
    </message>
    <message>
        <source>Normal</source>
        <translation>Normal</translation>
    </message>
    <message>
        <source>Large</source>
        <translation>Groß</translation>
    </message>
    <message>
        <source>%1 (%2 of %3)</source>
        <translation>%1 (%2 von %3)</translation>
    </message>
</context>
<context>
    <name>layerbench::LayerPicker</name>
    <message>
        <source>Custom</source>
        <translation>Eigene</translation>
    </message>
    <message>
        <source>From a file…</source>
        <translation>Aus Datei…</translation>
    </message>
    <message>
        <source>Filter layers</source>
        <translation>Layer filtern</translation>
    </message>
    <message>
        <source>+ Case…</source>
        <translation>+ Fall…</translation>
    </message>
    <message>
        <source>+ Model…</source>
        <translation>+ Modell…</translation>
    </message>
    <message>
        <source>+ Function…</source>
        <translation>+ Funktion…</translation>
    </message>
    <message>
        <source>Time a layer with your own arguments and shapes, or a sweep</source>
        <translation>Einen Layer mit eigenen Argumenten und Formen messen, oder einen Sweep</translation>
    </message>
    <message>
        <source>Time an ONNX file, a PyTorch module or a Keras model</source>
        <translation>Eine ONNX-Datei, ein PyTorch-Modul oder ein Keras-Modell messen</translation>
    </message>
    <message>
        <source>Time a Python function of your own on %1</source>
        <translation>Eine eigene Python-Funktion auf %1 messen</translation>
    </message>
    <message>
        <source>All</source>
        <translation>Alle</translation>
    </message>
    <message>
        <source>None</source>
        <translation>Keine</translation>
    </message>
    <message>
        <source>Tick all that the filter shows</source>
        <translation>Alles anhaken, was der Filter zeigt</translation>
    </message>
    <message>
        <source>Untick all that the filter shows</source>
        <translation>Bei allem, was der Filter zeigt, den Haken entfernen</translation>
    </message>
    <message>
        <source>Suite</source>
        <translation>Suite</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>Layer</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>Bearbeiten…</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Entfernen</translation>
    </message>
    <message>
        <source>Add Case</source>
        <translation>Fall hinzufügen</translation>
    </message>
    <message>
        <source>Add Function</source>
        <translation>Funktion hinzufügen</translation>
    </message>
    <message>
        <source>Edit Function</source>
        <translation>Funktion bearbeiten</translation>
    </message>
    <message>
        <source>Edit Case</source>
        <translation>Fall bearbeiten</translation>
    </message>
</context>
<context>
    <name>layerbench::MainWindow</name>
    <message>
        <source>Measure</source>
        <translation>Messen</translation>
    </message>
    <message>
        <source>Looking for backends…</source>
        <translation>Backends werden gesucht…</translation>
    </message>
    <message>
        <source>%1, on each of %2 machines</source>
        <translation>%1, auf jedem von %2 Rechnern</translation>
    </message>
    <message>
        <source>A check has to wait for the run, whose times it would disturb.</source>
        <translation>Eine Prüfung muss auf den Lauf warten, dessen Zeiten sie stören würde.</translation>
    </message>
    <message>
        <source>Reports (%1)</source>
        <translation>Berichte (%1)</translation>
    </message>
    <message>
        <source>Reports</source>
        <translation>Berichte</translation>
    </message>
</context>
<context>
    <name>layerbench::NoteLine</name>
    <message>
        <source>more</source>
        <translation>mehr</translation>
    </message>
</context>
<context>
    <name>layerbench::Notices</name>
    <message numerus="yes">
        <source>%n file(s) skipped.</source>
        <translation>
            <numerusform>%n Datei übersprungen.</numerusform>
            <numerusform>%n Dateien übersprungen.</numerusform>
        </translation>
    </message>
    <message>
        <source>Skipped Files</source>
        <translation>Übersprungene Dateien</translation>
    </message>
    <message>
        <source>Show &amp;Why</source>
        <translation>Er&amp;klären</translation>
    </message>
    <message>
        <source>&amp;Dismiss</source>
        <translation>&amp;Verbergen</translation>
    </message>
    <message>
        <source>“%1” is unfinished.</source>
        <translation>„%1“ ist unvollständig.</translation>
    </message>
    <message>
        <source>Resume Ru&amp;n</source>
        <translation>&amp;Jetzt fortsetzen</translation>
    </message>
    <message numerus="yes">
        <source>%n result(s) failed, first %1 on %2.</source>
        <translation>
            <numerusform>%n Ergebnis ist fehlgeschlagen: %1 auf %2.</numerusform>
            <numerusform>%n Ergebnisse sind fehlgeschlagen, zuerst %1 auf %2.</numerusform>
        </translation>
    </message>
    <message>
        <source>Re&amp;try</source>
        <translation>&amp;Jetzt wiederholen</translation>
    </message>
    <message>
        <source>The results of a run from %1 were never saved.</source>
        <translation>Die Ergebnisse eines Laufs vom %1 wurden nie gespeichert.</translation>
    </message>
    <message>
        <source>Recover Ru&amp;n</source>
        <translation>Lauf zurüc&amp;kholen</translation>
    </message>
    <message>
        <source>&amp;Discard</source>
        <translation>&amp;Verwerfen</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>Verwerfen</translation>
    </message>
    <message>
        <source>La&amp;ter</source>
        <translation>Nicht &amp;jetzt</translation>
    </message>
    <message>
        <source>Delete the results of that run for good?</source>
        <translation>Die Ergebnisse dieses Laufs endgültig löschen?</translation>
    </message>
</context>
<context>
    <name>layerbench::OnnxDialog</name>
    <message>
        <source>%1 leaves these sizes open. Several values, such as 64,128 or 1..64*2, make a sweep.</source>
        <translation>%1 lässt diese Größen offen. Mehrere Werte, etwa 64,128 oder 1..64*2, ergeben einen Sweep.</translation>
    </message>
    <message>
        <source>Its inputs are seeded, unless you choose a .npy file with real ones.</source>
        <translation>Die Eingaben werden aus einem Startwert erzeugt, sofern Sie keine .npy-Datei mit echten wählen.</translation>
    </message>
    <message>
        <source>Seeded: %1</source>
        <translation>Erzeugt: %1</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>Durchsuchen…</translation>
    </message>
    <message>
        <source>Choose an Input</source>
        <translation>Eingabe wählen</translation>
    </message>
    <message>
        <source>NumPy arrays (*.npy);;All files (*)</source>
        <translation>NumPy-Arrays (*.npy);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>There is no file %1.</source>
        <translation>Die Datei %1 gibt es nicht.</translation>
    </message>
    <message>
        <source>Give a size for %1.</source>
        <translation>Geben Sie eine Größe für %1 an.</translation>
    </message>
    <message numerus="yes">
        <source>%n case(s), starting with %1</source>
        <translation>
            <numerusform>%n Fall: %1</numerusform>
            <numerusform>%n Fälle, beginnend mit %1</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>layerbench::PreferencesDialog</name>
    <message>
        <source>Settings</source>
        <translation>Einstellungen</translation>
    </message>
    <message>
        <source> s</source>
        <translation> s</translation>
    </message>
    <message>
        <source> GiB</source>
        <translation> GiB</translation>
    </message>
    <message>
        <source>80% of what is free</source>
        <translation>80&#xa0;% des freien Speichers</translation>
    </message>
    <message>
        <source>&amp;Ask before a new run replaces unsaved results</source>
        <translation>&amp;Nachfragen, bevor ein neuer Lauf ungespeicherte Ergebnisse ersetzt</translation>
    </message>
    <message>
        <source>The active environment, or that of packaging/dev keras</source>
        <translation>Die aktive Umgebung oder die von packaging/dev keras</translation>
    </message>
    <message>
        <source>&amp;Time limit</source>
        <translation>&amp;Zeitlimit</translation>
    </message>
    <message>
        <source>For one backend&apos;s round of one case.</source>
        <translation>Für eine Runde eines Backends in einem Fall.</translation>
    </message>
    <message>
        <source>&amp;Memory limit</source>
        <translation>&amp;Speicherlimit</translation>
    </message>
    <message>
        <source>A case that needs more is refused before it starts.</source>
        <translation>Ein Fall, der mehr braucht, wird vor dem Start abgelehnt.</translation>
    </message>
    <message>
        <source>&amp;CPUs</source>
        <translation>&amp;CPUs</translation>
    </message>
    <message>
        <source>Threads are pinned to these, in this order.</source>
        <translation>Die Threads werden in dieser Reihenfolge daran gebunden.</translation>
    </message>
    <message>
        <source>&amp;Python</source>
        <translation>&amp;Python</translation>
    </message>
    <message>
        <source>Interpreters or environments with PyTorch or Keras, one per line. Several race each other.</source>
        <translation>Interpreter oder Umgebungen mit PyTorch oder Keras, je eine pro Zeile. Mehrere treten gegeneinander an.</translation>
    </message>
    <message>
        <source>ONNX &amp;Runtime</source>
        <translation>ONNX &amp;Runtime</translation>
    </message>
    <message>
        <source>Other builds of the library, or their folders, one per line. They race the built-in one.</source>
        <translation>Weitere Builds der Bibliothek oder ihre Ordner, je einer pro Zeile. Sie treten gegen den eingebauten an.</translation>
    </message>
    <message>
        <source>Outside &amp;workers</source>
        <translation>Externe &amp;Worker</translation>
    </message>
    <message>
        <source>Programs that speak the worker protocol, one per line. Each is a backend.</source>
        <translation>Programme, die das Worker-Protokoll sprechen, eines pro Zeile. Jedes ist ein Backend.</translation>
    </message>
</context>
<context>
    <name>layerbench::ProfilePanel</name>
    <message>
        <source>No backend of this run could time the model&apos;s nodes.</source>
        <translation>Kein Backend dieses Laufs konnte die Knoten des Modells messen.</translation>
    </message>
    <message>
        <source>Export &amp;Trace…</source>
        <translation>&amp;Trace exportieren…</translation>
    </message>
    <message>
        <source>Save the profiles as a trace that Perfetto opens</source>
        <translation>Die Profile als Trace speichern, den Perfetto öffnet</translation>
    </message>
    <message>
        <source>Select a node that the catalogue has a layer for</source>
        <translation>Wählen Sie einen Knoten, für den der Katalog einen Layer hat</translation>
    </message>
    <message>
        <source>Nothing</source>
        <translation>Nichts</translation>
    </message>
    <message>
        <source>&amp;Base</source>
        <translation>&amp;Basis</translation>
    </message>
    <message>
        <source>A&amp;gainst</source>
        <translation>&amp;Gegen</translation>
    </message>
    <message>
        <source>Nodes of the model</source>
        <translation>Knoten des Modells</translation>
    </message>
    <message>
        <source>Race This &amp;Node</source>
        <translation>Diesen &amp;Knoten messen</translation>
    </message>
</context>
<context>
    <name>layerbench::RenameTable</name>
    <message>
        <source>Names in the chart</source>
        <translation>Namen im Diagramm</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Show as</source>
        <translation>Zeigen als</translation>
    </message>
</context>
<context>
    <name>layerbench::ReportViews</name>
    <message>
        <source>Results</source>
        <translation>Ergebnisse</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>Vergleich</translation>
    </message>
    <message>
        <source>Coverage</source>
        <translation>Abdeckung</translation>
    </message>
    <message>
        <source>Breakdown</source>
        <translation>Aufteilung</translation>
    </message>
    <message>
        <source>History</source>
        <translation>Verlauf</translation>
    </message>
</context>
<context>
    <name>layerbench::ResultListView</name>
    <message>
        <source>Results</source>
        <translation>Ergebnisse</translation>
    </message>
</context>
<context>
    <name>layerbench::ResultsPage</name>
    <message>
        <source>&amp;Measure More</source>
        <translation>Weiter &amp;messen</translation>
    </message>
    <message>
        <source>Row per Result</source>
        <translation>Zeile je Ergebnis</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>Details</translation>
    </message>
    <message>
        <source>Tick layers on the left and press Run, or open saved reports.</source>
        <translation>Haken Sie links Layer an und klicken Sie auf „Ausführen“, oder öffnen Sie gespeicherte Berichte.</translation>
    </message>
    <message>
        <source>No result matches the filter.</source>
        <translation>Kein Ergebnis passt zum Filter.</translation>
    </message>
    <message>
        <source>A run gives a row here for each case.</source>
        <translation>Ein Lauf ergibt hier eine Zeile für jeden Fall.</translation>
    </message>
</context>
<context>
    <name>layerbench::RunCommands</name>
    <message>
        <source>The artifacts are in %1</source>
        <translation>Die Artefakte liegen in %1</translation>
    </message>
    <message>
        <source>The run was stopped, since its journal is no longer kept. %1 %2

All that was measured is still in this window. Save it where there is room, and then resume the run.</source>
        <translation>Der Lauf wurde gestoppt, da sein Journal nicht mehr geführt wird. %1 %2

Alles Gemessene ist noch in diesem Fenster. Speichern Sie es, wo Platz ist, und setzen Sie den Lauf dann fort.</translation>
    </message>
</context>
<context>
    <name>layerbench::RunStatus</name>
    <message>
        <source>%1 left</source>
        <translation>noch %1</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
</context>
<context>
    <name>layerbench::SampleStrip</name>
    <message>
        <source>Samples by round</source>
        <translation>Messwerte nach Runde</translation>
    </message>
    <message>
        <source>No samples</source>
        <translation>Keine Messwerte</translation>
    </message>
    <message>
        <source>Median of round %1: %2</source>
        <translation>Median der Runde %1: %2</translation>
    </message>
    <message>
        <source>This sample: %1</source>
        <translation>Dieser Messwert: %1</translation>
    </message>
</context>
<context>
    <name>layerbench::SelectionPanel</name>
    <message>
        <source>Not installed. %1</source>
        <translation>Nicht installiert. %1</translation>
    </message>
    <message>
        <source>Shapes</source>
        <translation>Shapes</translation>
    </message>
    <message>
        <source>Passes</source>
        <translation>Passes</translation>
    </message>
    <message>
        <source>Optimizers</source>
        <translation>Optimizer</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>Modelle</translation>
    </message>
    <message>
        <source>Backends</source>
        <translation>Backends</translation>
    </message>
    <message>
        <source>Devices</source>
        <translation>Geräte</translation>
    </message>
    <message>
        <source>Variants</source>
        <translation>Varianten</translation>
    </message>
    <message>
        <source>Modes</source>
        <translation>Modi</translation>
    </message>
    <message>
        <source>Data types</source>
        <translation>Datentypen</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>Threads</translation>
    </message>
    <message>
        <source>Caches</source>
        <translation>Caches</translation>
    </message>
    <message>
        <source>%1, in %2</source>
        <translation>%1, in %2</translation>
    </message>
    <message>
        <source>Small</source>
        <translation>Klein</translation>
    </message>
    <message>
        <source>Tiny inputs, which show the overhead of a call</source>
        <translation>Winzige Eingaben, die den Overhead eines Aufrufs zeigen</translation>
    </message>
    <message>
        <source>Normal</source>
        <translation>Normal</translation>
    </message>
    <message>
        <source>Shapes from well-known networks, at a small batch size</source>
        <translation>Shapes aus bekannten Netzen, mit kleiner Batchgröße</translation>
    </message>
    <message>
        <source>Large</source>
        <translation>Groß</translation>
    </message>
    <message>
        <source>Large batches and wide layers, which take longer to measure</source>
        <translation>Große Batches und breite Layer, deren Messung länger dauert</translation>
    </message>
    <message>
        <source>Inference</source>
        <translation>Inferenz</translation>
    </message>
    <message>
        <source>The forward pass in training mode, then the gradients of all weights and inputs</source>
        <translation>Der Forward-Pass im Trainingsmodus, dann die Gradienten aller Gewichte und Eingaben</translation>
    </message>
    <message>
        <source>A loss, its gradients, and an optimizer&apos;s step</source>
        <translation>Ein Loss, seine Gradienten und ein Schritt des Optimizers</translation>
    </message>
    <message>
        <source>In one pass over each tensor</source>
        <translation>In einem Durchgang über jeden Tensor</translation>
    </message>
    <message>
        <source>The same, op by op</source>
        <translation>Dasselbe, Operation für Operation</translation>
    </message>
    <message>
        <source>Profile each node</source>
        <translation>Jeden Knoten profilieren</translation>
    </message>
    <message>
        <source>Also times each node inside the model, for the Breakdown tab</source>
        <translation>Misst auch jeden Knoten im Modell, für den Tab „Aufteilung“</translation>
    </message>
    <message>
        <source>Time each layer</source>
        <translation>Jeden Layer messen</translation>
    </message>
    <message>
        <source>Also measures the layers of a built-in or Keras model alone, for the Breakdown tab</source>
        <translation>Misst auch die Layer eines eingebauten oder Keras-Modells einzeln, für den Tab „Aufteilung“</translation>
    </message>
    <message>
        <source>Race each other</source>
        <translation>Gegeneinander messen</translation>
    </message>
    <message>
        <source>The ticked cases take turns, and each is held against the first</source>
        <translation>Die angehakten Fälle wechseln sich ab, und jeder wird mit dem ersten verglichen</translation>
    </message>
    <message>
        <source>Cold</source>
        <translation>Kalt</translation>
    </message>
    <message>
        <source>Empty the caches before each call, off the clock</source>
        <translation>Leert die Caches vor jedem Aufruf, außerhalb der Messung</translation>
    </message>
    <message>
        <source>All weights from memory</source>
        <translation>Alle Gewichte aus dem Hauptspeicher</translation>
    </message>
    <message>
        <source>Calls go through copies of large weights, as they do in a language model&apos;s decode cases</source>
        <translation>Die Aufrufe gehen reihum durch Kopien großer Gewichte, wie in den Decode-Fällen eines Sprachmodells</translation>
    </message>
    <message>
        <source>Decode weights cached</source>
        <translation>Decode-Gewichte im Cache</translation>
    </message>
    <message>
        <source>Decode cases too keep to one copy of their weights, which may stay in the cache</source>
        <translation>Auch Decode-Fälle bleiben bei einer Kopie ihrer Gewichte, die im Cache bleiben kann</translation>
    </message>
    <message>
        <source>As in each case</source>
        <translation>Je nach Fall</translation>
    </message>
    <message>
        <source>Replaces the batch size of every ticked layer and case</source>
        <translation>Ersetzt die Batchgröße aller angehakten Layer und Fälle</translation>
    </message>
    <message>
        <source>Batch si&amp;ze</source>
        <translation>&amp;Batchgröße</translation>
    </message>
    <message>
        <source>The variant that the others are held against</source>
        <translation>Die Variante, mit der die anderen verglichen werden</translation>
    </message>
    <message>
        <source>First variant</source>
        <translation>Erste Variante</translation>
    </message>
    <message>
        <source>None, or a percentage</source>
        <translation>Keines, oder ein Prozentwert</translation>
    </message>
    <message>
        <source>Measures until it is clear whether a variant is slower than the first by more than this</source>
        <translation>Misst, bis klar ist, ob eine Variante um mehr als dies langsamer ist als die erste</translation>
    </message>
    <message>
        <source>Gate</source>
        <translation>Gate</translation>
    </message>
    <message>
        <source>Batch size</source>
        <translation>Batchgröße</translation>
    </message>
    <message>
        <source>More: batch, modes, types, threads</source>
        <translation>Mehr: Batch, Modi, Typen, Threads</translation>
    </message>
    <message>
        <source>Changed: %1</source>
        <translation>Geändert: %1</translation>
    </message>
    <message>
        <source>One thread per physical performance core</source>
        <translation>Ein Thread pro physischem Performance-Kern</translation>
    </message>
    <message>
        <source>Each machine&apos;s physical performance cores</source>
        <translation>Die physischen Performance-Kerne jedes Rechners</translation>
    </message>
    <message>
        <source>%1 for %2, </source>
        <translation>%1 für %2, </translation>
    </message>
    <message>
        <source>usual</source>
        <translation>üblich</translation>
    </message>
    <message>
        <source>Each backend&apos;s default: %1graph for the others</source>
        <translation>Der Standard jedes Backends: %1graph für die übrigen</translation>
    </message>
    <message>
        <source>No backend has %1 on this machine.</source>
        <translation>Kein Backend hat auf diesem Rechner %1.</translation>
    </message>
    <message>
        <source>No ticked backend has %1. These have it: %2.</source>
        <translation>Kein angehaktes Backend hat %1. Verfügbar bei: %2.</translation>
    </message>
    <message>
        <source>No backend has found a GPU.</source>
        <translation>Kein Backend hat eine GPU gefunden.</translation>
    </message>
    <message>
        <source>GPU (none)</source>
        <translation>GPU (keine)</translation>
    </message>
    <message>
        <source>Tick a layer, or add a case.</source>
        <translation>Haken Sie einen Layer an oder fügen Sie einen Fall hinzu.</translation>
    </message>
    <message>
        <source>Tick a shape.</source>
        <translation>Haken Sie eine Shape an.</translation>
    </message>
    <message>
        <source>Tick a backend.</source>
        <translation>Haken Sie ein Backend an.</translation>
    </message>
    <message>
        <source>Tick a device.</source>
        <translation>Haken Sie ein Gerät an.</translation>
    </message>
    <message>
        <source>Tick a mode.</source>
        <translation>Haken Sie einen Modus an.</translation>
    </message>
    <message>
        <source>Tick a data type.</source>
        <translation>Haken Sie einen Datentyp an.</translation>
    </message>
    <message>
        <source>Tick a pass.</source>
        <translation>Haken Sie einen Pass an.</translation>
    </message>
    <message>
        <source>Tick an optimizer.</source>
        <translation>Haken Sie einen Optimizer an.</translation>
    </message>
    <message>
        <source>Tick a thread count.</source>
        <translation>Haken Sie eine Thread-Zahl an.</translation>
    </message>
    <message>
        <source>Weights come from memory or are cached. Tick only one of the two.</source>
        <translation>Gewichte kommen aus dem Hauptspeicher oder aus dem Cache. Haken Sie nur eines von beiden an.</translation>
    </message>
</context>
<context>
    <name>layerbench::SiteButton</name>
    <message>
        <source>This machine</source>
        <translation>Dieser Rechner</translation>
    </message>
    <message>
        <source>Slurm from here</source>
        <translation>Slurm von hier aus</translation>
    </message>
    <message>
        <source>%1 (Slurm)</source>
        <translation>%1 (Slurm)</translation>
    </message>
    <message>
        <source>Machines to measure on</source>
        <translation>Rechner, auf denen gemessen wird</translation>
    </message>
    <message>
        <source>The machines that Run measures on, all at once</source>
        <translation>Die Rechner, auf denen ein Lauf misst, alle zugleich</translation>
    </message>
    <message>
        <source>&amp;Change</source>
        <translation>Ä&amp;ndern</translation>
    </message>
    <message>
        <source>&amp;Add a Machine…</source>
        <translation>Rechner &amp;hinzufügen…</translation>
    </message>
    <message>
        <source>Machines: %1</source>
        <translation>Rechner: %1</translation>
    </message>
</context>
<context>
    <name>layerbench::SiteDialog</name>
    <message>
        <source>Change a Machine</source>
        <translation>Rechner ändern</translation>
    </message>
    <message>
        <source>Add a Machine</source>
        <translation>Rechner hinzufügen</translation>
    </message>
    <message>
        <source>In a &amp;Slurm allocation</source>
        <translation>In einer &amp;Slurm-Zuteilung</translation>
    </message>
    <message>
        <source>python3 on its PATH</source>
        <translation>python3 in seinem PATH</translation>
    </message>
    <message>
        <source>Where its system finds them</source>
        <translation>Wo sein System sie findet</translation>
    </message>
    <message>
        <source>&amp;Host</source>
        <translation>&amp;Host</translation>
    </message>
    <message>
        <source>As ssh takes it, with your keys and your ~/.ssh/config. Nothing needs installing there. For Slurm, name the login node, or “local”.</source>
        <translation>Wie für ssh, mit Ihren Schlüsseln und Ihrer ~/.ssh/config. Dort muss nichts installiert werden. Nennen Sie für Slurm den Login-Knoten oder „local“.</translation>
    </message>
    <message>
        <source>Options of s&amp;run</source>
        <translation>Optionen von s&amp;run</translation>
    </message>
    <message>
        <source>&amp;Python</source>
        <translation>&amp;Python</translation>
    </message>
    <message>
        <source>&amp;NVIDIA&apos;s libraries</source>
        <translation>Bibliotheken von &amp;NVIDIA</translation>
    </message>
    <message>
        <source>ONNX R&amp;untime</source>
        <translation>ONNX R&amp;untime</translation>
    </message>
    <message>
        <source>Outside &amp;workers</source>
        <translation>Externe &amp;Worker</translation>
    </message>
    <message>
        <source>These are paths on that machine, one per line.</source>
        <translation>Das sind Pfade auf jenem Rechner, einer pro Zeile.</translation>
    </message>
    <message>
        <source>Commands</source>
        <translation>Befehle</translation>
    </message>
    <message>
        <source>Re&amp;move</source>
        <translation>&amp;Entfernen</translation>
    </message>
</context>
<context>
    <name>layerbench::SiteList</name>
    <message>
        <source>This machine is in the list already. Name another one, or tick Slurm.</source>
        <translation>Dieser Rechner steht schon in der Liste. Nennen Sie einen anderen, oder haken Sie Slurm an.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is in the list already.</source>
        <translation>&apos;%1&apos; steht schon in der Liste.</translation>
    </message>
</context>
<context>
    <name>layerbench::SourcesPanel</name>
    <message>
        <source>Reports</source>
        <translation>Berichte</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>Umbenennen</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>Öffnen…</translation>
    </message>
    <message>
        <source>Open Folder…</source>
        <translation>Ordner öffnen…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>Untick a report to hide it. Files of %1 open here too.</source>
        <translation>Ein Bericht ohne Haken wird ausgeblendet. Auch Dateien von %1 lassen sich hier öffnen.</translation>
    </message>
</context>
<context>
    <name>layerbench::TableView</name>
    <message>
        <source>Copying…</source>
        <translation>Wird kopiert…</translation>
    </message>
</context>
<context>
    <name>layerbench::TimePages</name>
    <message>
        <source>Kind of breakdown</source>
        <translation>Art der Aufteilung</translation>
    </message>
    <message>
        <source>Nodes, inside the model</source>
        <translation>Knoten, im Modell</translation>
    </message>
    <message>
        <source>Layers, each alone</source>
        <translation>Layer, jeder einzeln</translation>
    </message>
</context>
<context>
    <name>layerbench::WarningsLink</name>
    <message numerus="yes">
        <source>%n warning(s)</source>
        <translation>
            <numerusform>%n Warnung</numerusform>
            <numerusform>%n Warnungen</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>layerbench::WorkerSearch</name>
    <message>
        <source>Looking for it…</source>
        <translation>Wird gesucht…</translation>
    </message>
</context>
<context>
    <name>layerbench::Workspace</name>
    <message numerus="yes">
        <source>%n result(s)</source>
        <translation>
            <numerusform>%n Ergebnis</numerusform>
            <numerusform>%n Ergebnisse</numerusform>
        </translation>
    </message>
    <message>
        <source>This run</source>
        <translation>Dieser Lauf</translation>
    </message>
    <message>
        <source>Run at %1</source>
        <translation>Lauf um %1</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%1 um %2</translation>
    </message>
</context>
</TS>
