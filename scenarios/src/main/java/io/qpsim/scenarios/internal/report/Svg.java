package io.qpsim.scenarios.internal.report;

import io.qpsim.scenarios.internal.cause.Line;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes one picture, which needs no style sheet. It takes its ink from the text round it. */
final class Svg {
    static final int WIDTH = 460;
    static final int HEIGHT = 270;
    /** Okabe and Ito's, which people with colour blindness can tell apart. */
    static final List<String> COLOURS =
            List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#8c8c8c", "#b5a900");

    private interface Write {
        void run() throws XMLStreamException;
    }

    private final StringWriter text = new StringWriter();
    private final XMLStreamWriter out;

    Svg(String title) {
        try {
            out = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        write(() -> out.writeStartElement("svg"));
        attributes("xmlns", "http://www.w3.org/2000/svg", "viewBox", "0 0 " + WIDTH + " " + HEIGHT);
        attributes("role", "img", "aria-label", title, "fill", "currentColor");
        attributes("font-family", "system-ui, sans-serif", "font-size", 11);
        element("text", title, "x", 8, "y", 16, "font-weight", 600, "font-size", 12);
    }

    /** The attributes are names and values in turn. */
    void element(String name, String content, Object... attributes) {
        write(() -> out.writeStartElement(name));
        attributes(attributes);
        write(() -> out.writeCharacters(Line.printable(content)));
        write(out::writeEndElement);
    }

    /** A shape that shows a hint when it is pointed at. */
    void shape(String name, String hint, Object... attributes) {
        write(() -> out.writeStartElement(name));
        attributes(attributes);
        element("title", hint);
        write(out::writeEndElement);
    }

    void label(String content, double x, double y, String anchor) {
        element("text", content, "x", x, "y", y, "text-anchor", anchor);
    }

    String finish() {
        write(out::writeEndElement);
        write(out::flush);
        return text.toString();
    }

    static String number(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(4))
                .stripTrailingZeros()
                .toPlainString();
    }

    private void attributes(Object... pairs) {
        for (int i = 0; i < pairs.length; i += 2) {
            String name = pairs[i].toString();
            String value = pairs[i + 1] instanceof Double real ? number(real) : pairs[i + 1].toString();
            write(() -> out.writeAttribute(name, Line.printable(value)));
        }
    }

    private static void write(Write write) {
        try {
            write.run();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
    }
}
