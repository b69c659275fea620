/** What one relay asks of the relay that holds the port, which may be itself. */
export interface Wishes {
  http: boolean;
  origins: string[];
}

export interface RelayOptions extends Wishes {
  port: number;
  token: string;
}
