import type { Arguments, Components, Events, Props, Requests, Results } from "./poker-types.js";

export type * from "./poker-types.js";

/** An event that a request caused. */
export type Line = { [Name in keyof Events]: { event: Name; data: Events[Name] } }[keyof Events];

/** A game's own events may have any name but ours. */
type Own<Name extends string> = Name extends `poker.${string}` | `world.${string}` | "*" ? never : Name;

export interface Options {
  /** The same seed gives the same game, here and on the desktop. */
  seed?: string | number;
  /** The page is then this player, and can see and do no more. */
  seat?: string;
  /** The code of a language in the bundle. */
  language?: string;
  /** A built-in scene, in place of the bundled one. */
  scene?: string;
  /** The address of the bundle's folder, on the page's own site. With a bundler such as Vite, it must be given. */
  baseUrl?: string | URL;
  /** Called as it loads, with a share from 0 to 1. */
  onProgress?: (share: number) => void;
}

export interface Poker {
  /** `portable` is the C kernel, and `numpy` its slower twin. */
  readonly kernel: "portable" | "numpy";
  /** Listen to an event, or with "*" to all. It returns a function that stops listening. */
  on<Name extends keyof Events>(event: Name, listener: (data: Events[Name]) => void): () => void;
  on(event: "*", listener: (event: string, data: unknown) => void): () => void;
  on<Name extends string>(event: Own<Name>, listener: (data: unknown) => void): () => void;
  off(event: string, listener: (...heard: any[]) => void): void;
  /** The events that this one causes, once the listeners have heard them. A mistake is among them. */
  send<Name extends string>(
    event: Name extends keyof Requests ? Name : Own<Name> | keyof Requests,
    data?: Name extends keyof Requests ? Requests[Name] : unknown,
  ): Promise<Line[]>;
  /** Move game time on by `dt` seconds. Call it each frame, and do not wait for it. */
  update(dt: number): Promise<Line[]>;
  /** A component's props. With no entity, those of the only one. This and all below throw a `PokerError`. */
  get<Name extends keyof Components>(entity: string | null, component: Name): Promise<Components[Name]>;
  /** Change those props, or add the component or the entity. */
  set<Name extends keyof Props>(entity: string, component: Name, props?: Partial<Props[Name]>): Promise<void>;
  /** The names of each entity's components. */
  list(): Promise<Record<string, string[]>>;
  call<Name extends keyof Arguments>(name: Name, args?: Arguments[Name]): Promise<Results[Name]>;
  /** What `pro`, or another personality, would do with a menu's actions and context. */
  policy(
    actions: Arguments["policy"]["actions"],
    context: Arguments["policy"]["context"],
    personality?: Arguments["policy"]["personality"],
  ): Promise<Results["policy"]>;
  setLanguage(language: string): Promise<void>;
  /** The whole game as text, for `load`. */
  save(): Promise<string>;
  load(save: string): Promise<void>;
  /** End the worker. */
  close(): void;
}

export class PokerError extends Error {}

/** Load the bundled scene. */
export function startPoker(options?: Options): Promise<Poker>;
