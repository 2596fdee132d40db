// Decodes each pixel, so that the sRGB texture which it is written to encodes it back as it was.

@group(0) @binding(0) var picture: texture_2d<f32>;

// One triangle that covers the whole texture.
@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn decode(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    let encoded = textureLoad(picture, vec2<i32>(position.xy), 0).rgb;
    let curved = pow((encoded + 0.055) / 1.055, vec3(2.4));
    return vec4(select(curved, encoded / 12.92, encoded <= vec3(0.04045)), 1.0);
}
