package io.qpsim.scenarios.internal.report;

import static java.util.stream.Collectors.joining;

import io.qpsim.config.internal.Units;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A chart of lines. Its y axis starts at 0. */
record Plot(String title, Axis x, DoubleFunction<String> yLabel, List<Series> series) {
    private static final int LEFT = 62;
    private static final int RIGHT = Svg.WIDTH - 24;
    private static final int TOP = 30;
    private static final int BOTTOM = Svg.HEIGHT - 62;
    private static final int TICKS = 5;
    private static final int MOST_DOTS = 40;
    private static final int LONGEST_NAME = 24;
    private static final int KEYS_IN_A_ROW = 3;

    record Point(double x, double y) {}

    record Series(String name, List<Point> points) {}

    /** The page draws the chosen row's time across an axis of virtual time. */
    record Axis(double from, double to, List<Double> ticks, DoubleFunction<String> label, boolean isVirtualTime) {
        static Axis ofNanos(double from, double to, boolean isVirtualTime) {
            double end = Math.max(to, from + 10);
            return new Axis(from, end, ticksOf(from, end), Plot::time, isVirtualTime);
        }

        /** The names stand at 0 and up. */
        static Axis ofNames(List<String> names) {
            int step = (names.size() + 7) / 8;
            List<Double> ticks = IntStream.iterate(0, at -> at < names.size(), at -> at + step)
                    .mapToObj(at -> (double) at)
                    .toList();
            return new Axis(-0.5, names.size() - 0.5, ticks, at -> names.get((int) at), false);
        }
    }

    static String time(double nanos) {
        return Units.format(Math.round(nanos));
    }

    String toSvg() {
        double highest = series.stream()
                .flatMap(each -> each.points.stream())
                .mapToDouble(Point::y)
                .max()
                .orElse(0);
        double top = highest > 0 ? 1.04 * highest : 1;
        Svg svg = new Svg(title);
        for (double tick : ticksOf(0, top)) {
            double y = yOf(tick, top);
            svg.element("line", "", "x1", LEFT, "x2", RIGHT, "y1", y, "y2", y, "stroke", "#8884");
            svg.label(yLabel.apply(tick), LEFT - 6, y + 4, "end");
        }
        x.ticks.forEach(tick -> svg.label(x.label.apply(tick), xOf(tick), BOTTOM + 15, "middle"));
        for (int i = 0; i < series.size(); i++) {
            draw(svg, i, top);
        }
        if (x.isVirtualTime) {
            svg.element(
                    "rect",
                    "",
                    "class",
                    "time",
                    "x",
                    LEFT,
                    "y",
                    TOP,
                    "width",
                    RIGHT - LEFT,
                    "height",
                    BOTTOM - TOP,
                    "fill",
                    "transparent",
                    "data-from",
                    (long) x.from,
                    "data-to",
                    (long) x.to);
        }
        return svg.finish();
    }

    private void draw(Svg svg, int number, double top) {
        Series line = series.get(number);
        String colour = Svg.COLOURS.get(number % Svg.COLOURS.size());
        String points = line.points.stream()
                .map(point -> Svg.number(xOf(point.x)) + "," + Svg.number(yOf(point.y, top)))
                .collect(joining(" "));
        svg.shape("polyline", line.name, "points", points, "fill", "none", "stroke", colour, "stroke-width", 1.5);
        if (line.points.size() <= MOST_DOTS) {
            for (Point point : line.points) {
                String hint = line.name + ": " + yLabel.apply(point.y);
                svg.shape("circle", hint, "cx", xOf(point.x), "cy", yOf(point.y, top), "r", 2.5, "fill", colour);
            }
        }
        if (number < Svg.COLOURS.size()) {
            int left = 10 + number % KEYS_IN_A_ROW * (Svg.WIDTH / KEYS_IN_A_ROW);
            int base = BOTTOM + 31 + number / KEYS_IN_A_ROW * 13;
            svg.shape("rect", line.name, "x", left, "y", base - 8, "width", 9, "height", 9, "fill", colour);
            boolean isLong = line.name.length() > LONGEST_NAME;
            svg.label(
                    isLong ? "…" + line.name.substring(line.name.length() - LONGEST_NAME) : line.name,
                    left + 13,
                    base,
                    "start");
        }
    }

    private double xOf(double value) {
        return LEFT + (RIGHT - LEFT) * (value - x.from) / (x.to - x.from);
    }

    private static double yOf(double value, double top) {
        return BOTTOM - (BOTTOM - TOP) * value / top;
    }

    /** A few round numbers. */
    private static List<Double> ticksOf(double from, double to) {
        double least = (to - from) / TICKS;
        double decade = StrictMath.pow(10, Math.floor(StrictMath.log10(least)));
        double step = decade * (least <= decade ? 1 : least <= 2 * decade ? 2 : least <= 5 * decade ? 5 : 10);
        return LongStream.rangeClosed((long) Math.ceil(from / step), (long) Math.floor(to / step))
                .mapToObj(multiple -> multiple * step)
                .toList();
    }
}
