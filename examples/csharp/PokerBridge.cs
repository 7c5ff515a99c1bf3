// `poker-ai serve` from C#. It needs .NET Standard 2.1 and Newtonsoft's JSON, and nothing of an engine's.

using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading.Tasks;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

/// <summary>The other process. Call it from one thread; answers come in the order of the calls.</summary>
public sealed class PokerBridge : IDisposable
{
    const string Idle = "{\"event\":\"world.idle\"";
    const string Saved = "{\"event\":\"world.saved\",\"data\":";
    const int MillisecondsToExit = 2000;

    readonly Process process;
    Task lastExchange = Task.CompletedTask;
    bool disposed;

    /// <param name="arguments">Those that follow `serve`. Put double quotes round a path with spaces.</param>
    /// <param name="log">Gets each line of standard error, on another thread.</param>
    /// <param name="command">In a shipped game, the path of a bundle's `serve`.</param>
    public PokerBridge(string arguments, Action<string> log, string command = "poker-ai")
    {
        var utf8 = new UTF8Encoding(false);
        var start = new ProcessStartInfo(command, "serve " + arguments) // Mono ignores ArgumentList
        {
            UseShellExecute = false, CreateNoWindow = true,
            RedirectStandardInput = true, RedirectStandardOutput = true, RedirectStandardError = true,
            StandardInputEncoding = utf8, StandardOutputEncoding = utf8, StandardErrorEncoding = utf8,
        };
        process = Process.Start(start);
        process.ErrorDataReceived += (_, line) => { if (line.Data != null) log(line.Data); };
        process.BeginErrorReadLine(); // the bridge would stop once that pipe was full
    }

    /// <summary>The events that this one causes. Throws IOException if the process has ended.</summary>
    public async Task<List<JObject>> Send(string name, object data = null)
    {
        var lines = await Ask(JsonConvert.SerializeObject(new { @event = name, data }, Formatting.None));
        return lines.ConvertAll(Parse);
    }

    /// <summary>The game as text. It is never parsed, so nothing in it can change.</summary>
    public async Task<string> SaveGame()
    {
        var line = (await Ask("{\"event\":\"world.save\"}")).Last();
        if (!line.StartsWith(Saved, StringComparison.Ordinal)) throw new InvalidOperationException(line);
        return line.Substring(Saved.Length, line.Length - Saved.Length - 1);
    }

    /// <summary>Goes back to the text that SaveGame gave. If it throws, the game is as it was.</summary>
    public async Task LoadGame(string save)
    {
        var refusals = await Ask("{\"event\":\"world.load\",\"data\":" + save.Replace("\n", "") + "}");
        if (refusals.Count > 0) throw new InvalidOperationException(refusals[0]);
    }

    public void Dispose()
    {
        if (disposed) return;
        disposed = true;
        try { process.StandardInput.Close(); } // the end of input ends the bridge
        catch (IOException) { } // it has ended already
        if (!process.WaitForExit(MillisecondsToExit)) process.Kill();
        process.WaitForExit(); // for the rest of the log
        process.Dispose();
    }

    Task<List<string>> Ask(string line)
    {
        var exchange = lastExchange.ContinueWith(_ => Exchange(line), TaskScheduler.Default);
        lastExchange = exchange;
        return exchange;
    }

    List<string> Exchange(string request)
    {
        process.StandardInput.WriteLine(request);
        process.StandardInput.Flush();
        var lines = new List<string>();
        while (true)
        {
            var line = process.StandardOutput.ReadLine() ?? throw new IOException("The bridge has stopped.");
            if (line.StartsWith(Idle, StringComparison.Ordinal)) return lines;
            lines.Add(line);
        }
    }

    // JObject.Parse would rewrite any text that looks like a date.
    static JObject Parse(string line) =>
        JObject.Load(new JsonTextReader(new StringReader(line)) { DateParseHandling = DateParseHandling.None });
}
