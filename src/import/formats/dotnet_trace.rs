//! The frames that dotnet-trace adds to each stack when it exports samples, for speedscope or as a Chrome trace.

use crate::import::builder::Builder;

/// On top of a stack, these say what its method was doing. Their time is that method's.
const TIMES: [&str; 2] = ["CPU_TIME", "UNMANAGED_CODE_TIME"];

/// Leaves them out, if the input is such an export. Its calls are runs of samples, and so are not to be counted.
pub fn drop_frames(builder: &mut Builder) {
    let is_thread = |name: &str| name.starts_with("Thread (");
    // These stand below the methods, and only say again which track it is.
    let is_heading = |name: &str| {
        matches!(name, "(Non-Activities)" | "Threads")
            || is_thread(name)
            || ["Process64 ", "Process32 "].iter().any(|process| name.starts_with(process))
    };
    if builder.names().any(|name| TIMES.contains(&name))
        && builder.names().any(|name| is_heading(name) || name.contains('!'))
    {
        builder.drop_functions(&Vec::from_iter(builder.names().map(|name| TIMES.contains(&name) || is_heading(name))));
        builder.set_sampled();
    }
}
