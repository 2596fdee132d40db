// The stage's brushes. Each works from the pixel's position alone, never from an interpolated
// value, so a quad gives the same pixels however it is cut up. They return premultiplied sRGB.

struct Corner {
    @location(0) position: vec2<f32>,
    @location(1) geometry: vec4<f32>,
    @location(2) edge: vec4<f32>,
    @location(3) pattern: vec2<f32>,
    @location(4) fill: vec4<f32>,
    @location(5) outline: vec4<f32>,
    @location(6) hatch: vec4<f32>,
}

struct Pixel {
    @builtin(position) position: vec4<f32>,
    // Tile and image: centre and half size. Line: start and direction. Glyph: the way to the atlas.
    @location(0) @interpolate(flat) geometry: vec4<f32>,
    // Tile: radius, outline width, nothing, and 1 if dashed. Line: half width.
    // Image: the corner and the size of the whole of it.
    @location(1) @interpolate(flat) edge: vec4<f32>,
    // The stage's scale, and x + y at its origin. Image: radius and opacity.
    @location(2) @interpolate(flat) pattern: vec2<f32>,
    @location(3) @interpolate(flat) fill: vec4<f32>,
    @location(4) @interpolate(flat) outline: vec4<f32>,
    @location(5) @interpolate(flat) hatch: vec4<f32>,
}

@group(0) @binding(0) var atlas: texture_2d<f32>;
@group(0) @binding(1) var artwork: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

const DASH_PERIOD: f32 = 16.0;
const DASH_LENGTH: f32 = 9.0;
const HATCH_PERIOD: f32 = 14.0;
const HATCH_WIDTH: f32 = 4.0;
const DIAGONAL: f32 = 0.70710678;
const QUARTER_TURN: f32 = 1.57079633;

fn premultiplied(colour: vec4<f32>) -> vec4<f32> {
    return vec4(colour.rgb * colour.a, colour.a);
}

@vertex
fn corner(in: Corner) -> Pixel {
    return Pixel(
        vec4(in.position, 0.0, 1.0),
        in.geometry,
        in.edge,
        in.pattern,
        premultiplied(in.fill),
        premultiplied(in.outline),
        premultiplied(in.hatch),
    );
}

// How much of a pixel a band covers. It is exact for bands thinner than a pixel too.
fn band(from_middle: f32, half_width: f32) -> f32 {
    return saturate(min(half_width + 0.5 - abs(from_middle), 2.0 * half_width));
}

fn stripes(along: f32, period: f32, width: f32) -> f32 {
    return band(along - period * round(along / period), width / 2.0);
}

fn rounded_box(from_centre: vec2<f32>, half_size: vec2<f32>, radius: f32) -> f32 {
    let sides = band(from_centre.x, half_size.x) * band(from_centre.y, half_size.y);
    let rounding = max(radius, 0.5);
    let into_corner = max(abs(from_centre) - half_size + rounding, vec2(0.0));
    return min(sides, saturate(rounding + 0.5 - length(into_corner)));
}

// The coverage of a tile, and of what its outline encloses.
fn tile_coverage(in: Pixel) -> vec2<f32> {
    let from_centre = in.position.xy - in.geometry.xy;
    return vec2(
        rounded_box(from_centre, in.geometry.zw, in.edge.x),
        rounded_box(from_centre, in.geometry.zw - in.edge.y, in.edge.x - in.edge.y),
    );
}

fn outlined(body: vec4<f32>, coverage: f32, outline: vec4<f32>) -> vec4<f32> {
    return outline + body * (coverage - outline.a);
}

// Dashes are mirrored about both axes and stretched to fit, so that the outline has no seam.
fn dashes(in: Pixel) -> f32 {
    let straight = in.geometry.zw - in.edge.x;
    let arc = in.edge.x * QUARTER_TURN;
    let beyond = abs(in.position.xy - in.geometry.xy) - straight;
    let turned = select(
        f32(beyond.x > beyond.y),
        beyond.x / max(beyond.x + beyond.y, 1e-6),
        min(beyond.x, beyond.y) > 0.0,
    );
    let on_top = straight.x + min(beyond.x, 0.0);
    let on_side = straight.x + arc - min(beyond.y, 0.0);
    let along = mix(on_top, on_side, turned);
    let quarter = straight.x + arc + straight.y;
    let period = 2.0 * quarter / max(round(2.0 * quarter / (DASH_PERIOD * in.pattern.x)), 1.0);
    return stripes(along, period, period * DASH_LENGTH / DASH_PERIOD);
}

@fragment
fn flat_colour(in: Pixel) -> @location(0) vec4<f32> {
    return in.fill;
}

@fragment
fn tile(in: Pixel) -> @location(0) vec4<f32> {
    let coverage = tile_coverage(in);
    return outlined(in.fill, coverage.x, in.outline * saturate(coverage.x - coverage.y));
}

@fragment
fn decorated_tile(in: Pixel) -> @location(0) vec4<f32> {
    let coverage = tile_coverage(in);
    let across_hatch = (in.position.x + in.position.y - in.pattern.y) * DIAGONAL;
    let scale = in.pattern.x;
    let hatch = in.hatch * stripes(across_hatch, HATCH_PERIOD * scale, HATCH_WIDTH * scale);
    let ring = saturate(coverage.x - coverage.y) * select(1.0, dashes(in), in.edge.w > 0.0);
    return outlined(hatch + in.fill * (1.0 - hatch.a), coverage.x, in.outline * ring);
}

@fragment
fn stroke(in: Pixel) -> @location(0) vec4<f32> {
    let from_start = in.position.xy - in.geometry.xy;
    let direction = in.geometry.zw;
    let along = saturate(dot(from_start, direction) / max(dot(direction, direction), 1e-6));
    return in.fill * band(length(from_start - direction * along), in.edge.x);
}

@fragment
fn glyph(in: Pixel) -> @location(0) vec4<f32> {
    return in.fill * textureLoad(atlas, vec2<i32>(in.position.xy + in.geometry.xy), 0).r;
}

@fragment
fn image(in: Pixel) -> @location(0) vec4<f32> {
    let coverage = rounded_box(in.position.xy - in.geometry.xy, in.geometry.zw, in.pattern.x);
    let place = (in.position.xy - in.edge.xy) / in.edge.zw;
    return textureSampleLevel(artwork, bilinear, place, 0.0) * coverage * in.pattern.y;
}
