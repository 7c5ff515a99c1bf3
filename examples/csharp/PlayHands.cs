// Plays three hands as the seat "you", then loads a save and plays the last two again.
//
//     dotnet run --project examples/csharp -- saloon
//
// Set POKER_AI to the command's path if `poker-ai` is not on the PATH.

using System;
using System.Linq;
using System.Threading.Tasks;

static class PlayHands
{
    const string Seat = "you";
    const double Frame = 0.25; // seconds of game time

    static int Main(string[] words)
    {
        var command = Environment.GetEnvironmentVariable("POKER_AI") ?? "poker-ai";
        var arguments = string.Join(" ", words.Select(word => $"\"{word}\""));
        try
        {
            using (var bridge = new PokerBridge(arguments, Console.Error.WriteLine, command))
                PlayAndGoBack(bridge).GetAwaiter().GetResult();
            return 0;
        }
        catch (Exception error)
        {
            Console.Error.WriteLine(error.Message);
            return 1;
        }
    }

    static async Task PlayAndGoBack(PokerBridge bridge)
    {
        await Play(bridge, 1);
        var save = await bridge.SaveGame();
        await Play(bridge, 2);
        await bridge.LoadGame(save);
        await Play(bridge, 2);
    }

    static async Task Play(PokerBridge bridge, int hands)
    {
        var next = "poker.dealRequest";
        object payload = null;
        while (hands > 0)
        {
            var events = await bridge.Send(next, payload);
            next = "world.update"; // unless something is asked of us, let the NPCs think
            payload = new { dt = Frame };
            foreach (var line in events)
            {
                var data = line["data"];
                switch ((string)line["event"])
                {
                    case "poker.actionRequired": // a game would wait for a click
                        if ((string)data["playerId"] != Seat) break;
                        var free = data["actions"].Values<string>().Contains("check");
                        next = "poker.turnAction";
                        payload = new { action = free ? "check" : "fold", turnId = data["turnId"] };
                        break;
                    case "poker.waiting":
                        next = "poker.continue";
                        payload = null;
                        break;
                    case "poker.handOver":
                        var winner = (string)data["winnerId"];
                        Console.WriteLine($"{winner} wins, and has {data["stacks"][winner]}.");
                        hands--;
                        next = "poker.dealRequest";
                        payload = null;
                        break;
                    case "poker.matchOver":
                        return;
                    case "poker.rejected":
                    case "poker.error":
                        Console.Error.WriteLine(line);
                        return;
                }
            }
        }
    }
}
