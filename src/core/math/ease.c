#include "core/math/ease.h"

/* One coordinate of the Bézier curve from 0 to 1 with control values a and b. */
static double coordinate(double s, double a, double b) {
    return 3 * s * (1 - s) * ((1 - s) * a + s * b) + s * s * s;
}

static double slope(double s, double a, double b) {
    return 3 * ((1 - s) * (1 - s) * a + 2 * s * (1 - s) * (b - a) + s * s * (1 - b));
}

/* Newton's method within a shrinking bracket, which it halves where the curve is too flat to follow. */
static double parameter_at(double x, double x1, double x2) {
    double low = 0, high = 1, s = x;
    for (int round = 0; round < 64; round++) {
        double miss = coordinate(s, x1, x2) - x;
        if (fabs(miss) <= x * 0x1p-52) break;
        *(miss < 0 ? &low : &high) = s;
        double next = s - miss / slope(s, x1, x2);
        if (next == s) break;
        s = next > low && next < high ? next : (low + high) / 2;
    }
    return s;
}

double ty_ease_bezier(double t, double x1, double y1, double x2, double y2) {
    if (!(t > 0 && t < 1)) return ty_ease_linear(t);
    return coordinate(parameter_at(t, x1, x2), y1, y2);
}
