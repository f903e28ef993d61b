export fn log_sine(data: [*]@Vector(4, f32)) callconv(.kernel) void {
    const i = @workItemId(0);
    data[i] = @log(@abs(@sin(data[i])));
}
