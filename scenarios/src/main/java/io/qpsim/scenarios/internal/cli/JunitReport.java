package io.qpsim.scenarios.internal.cli;

import io.qpsim.scenarios.internal.cause.Line;
import io.qpsim.scenarios.internal.explore.Explorer;
import io.qpsim.scenarios.internal.run.Failure;
import io.qpsim.scenarios.internal.run.FailureText;
import io.qpsim.scenarios.internal.run.Result;
import io.qpsim.scenarios.internal.run.Scenario;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Results for CI servers. Times are virtual, so the same runs give the same file. */
final class JunitReport {
    private static final String FAILURE = "failure";
    private static final String ERROR = "error";

    /** {@code element} is a failure or an error. */
    private record Problem(String element, String type, String message) {}

    private record Case(Path file, String name, long nanos, Optional<Problem> problem, List<Line> text) {}

    private final List<Case> cases = new ArrayList<>();

    void add(Result result) {
        cases.add(new Case(
                result.scenario().file(),
                result.scenario().name() + " [" + result.variant() + ", seed " + result.seed() + "]",
                result.virtualTimeNanos(),
                result.failure().map(JunitReport::problemOf),
                result.failure().isPresent()
                        ? FailureText.of(result)
                        : result.caveats().stream().map(Line::new).toList()));
    }

    /** {@code text} is what the exploration printed. One that was interrupted has not passed. */
    void add(Explorer.Report report, String text, boolean interrupted) {
        addExploration(
                report.scenario(),
                report.finds().stream()
                        .findFirst()
                        .map(find -> problemOf(find.failure()))
                        .or(() -> interrupted ? Optional.of(interruption()) : Optional.empty()),
                text.lines().map(Line::new).toList());
    }

    void addUnexplored(Scenario scenario) {
        addExploration(scenario, Optional.of(interruption()), List.of());
    }

    void add(BadFile bad) {
        cases.add(new Case(
                bad.file(),
                String.valueOf(bad.file().getFileName()),
                0,
                Optional.of(new Problem(ERROR, "input", bad.message())),
                bad.lines()));
    }

    void writeTo(OutputStream stream) throws IOException {
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(stream, "UTF-8");
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeCharacters("\n");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", "qpsim");
            xml.writeAttribute("tests", Integer.toString(cases.size()));
            xml.writeAttribute("failures", count(FAILURE));
            xml.writeAttribute("errors", count(ERROR));
            for (Case each : cases) {
                write(xml, each);
            }
            xml.writeCharacters("\n");
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** Its name has no seed, so that a CI server can follow it from one night to the next. */
    private void addExploration(Scenario scenario, Optional<Problem> problem, List<Line> text) {
        cases.add(new Case(scenario.file(), scenario.name() + " [" + scenario.transport() + "]", 0, problem, text));
    }

    private static Problem problemOf(Failure failure) {
        return new Problem(FAILURE, failure.kind().toString(), failure.message());
    }

    private static Problem interruption() {
        return new Problem(ERROR, "interrupted", "the remaining seeds were not run");
    }

    private String count(String element) {
        return Long.toString(cases.stream()
                .flatMap(each -> each.problem.stream())
                .filter(problem -> problem.element.equals(element))
                .count());
    }

    private static void write(XMLStreamWriter xml, Case each) throws XMLStreamException {
        xml.writeCharacters("\n  ");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", Line.printable(each.file.toString()));
        xml.writeAttribute("name", Line.printable(each.name));
        xml.writeAttribute("time", BigDecimal.valueOf(each.nanos, 9).toPlainString());
        if (each.problem.isPresent()) {
            Problem problem = each.problem.get();
            xml.writeStartElement(problem.element);
            xml.writeAttribute("type", problem.type);
            xml.writeAttribute("message", Line.printable(problem.message));
            xml.writeCharacters(Line.plain(each.text));
            xml.writeEndElement();
        } else if (!each.text.isEmpty()) {
            xml.writeStartElement("system-out");
            xml.writeCharacters(Line.plain(each.text));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }
}
